<script lang="ts">
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import AttemptCard from './AttemptCard.svelte';
  import { loadAttempts, type Attempt } from './attempts.ts';
  import CallByCall from './CallByCall.svelte';

  const { session, workspace } = app;
  let attempts = $state.raw<Attempt[]>([]);
  let compared = $derived(attempts.slice(-2));
  void loadAttempts(workspace.stored, session.attempts, preferences.facts).then(
    (loaded) => (attempts = loaded),
  );

  function toggle(attempt: Attempt): void {
    compared = compared.includes(attempt)
      ? compared.filter((other) => other !== attempt)
      : [...compared.slice(-1), attempt];
  }

  async function open({ info }: Attempt): Promise<void> {
    await session.openThread(info);
    app.closeDialog();
  }
</script>

<Dialog
  title="Attempts"
  description="Every rerun of this thread. Tick any two to compare them call by call."
  size="wide"
  onclose={app.closeDialog}
>
  <div class="cards">
    {#each attempts as attempt (attempt.info.id)}
      <AttemptCard
        {attempt}
        ticked={compared.includes(attempt)}
        isOpen={attempt.info.id === session.info.id}
        ontoggle={() => toggle(attempt)}
        onopen={() => open(attempt)}
      />
    {/each}
  </div>
  {#if compared.length === 2}<CallByCall pair={compared.toSorted((a, b) => a.number - b.number)} />{/if}
</Dialog>

<style>
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 0.7em;
  }
</style>
