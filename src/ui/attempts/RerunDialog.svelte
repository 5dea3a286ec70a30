<script lang="ts">
  import type { EventOf } from '../../agent/events.ts';
  import { formatNames } from '../../analysis/format.ts';
  import { findOutdated } from '../../analysis/seen.ts';
  import { KNOWN_MODELS } from '../../models/facts.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { app, type OpenDialog } from '../state/app.svelte.ts';
  import { rerun } from '../state/rerun.ts';

  const { session, workspace } = app;
  const { choices, view } = session;
  const { event } = app.dialog as Extract<OpenDialog, { kind: 'rerun' }>;
  const roles = [...workspace.snapshot.settings.roles.keys()];
  const outdated = findOutdated(
    { events: view.events.slice(0, event), state: view.states[event]! },
    workspace.files,
  );

  let text = $state((view.events[event] as EventOf<'message'>).text);
  let model = $state(choices.model);
  let role = $state(choices.role);

  function start(): Promise<void> {
    choices.pick('model', model.trim());
    if (role !== undefined) choices.pick('role', role);
    const running = rerun(session, event, [text]);
    app.closeDialog();
    return running;
  }
</script>

<Dialog
  title="Edit and rerun"
  description="A new attempt keeps what came before this message, and refreshes the catalog. The original stays."
  onclose={app.closeDialog}
>
  <label class="field">
    <span>Message to rerun</span><textarea class="input" rows="3" bind:value={text}></textarea>
  </label>
  <div class="row">
    <label class="field grow">
      <span>With the model</span><input class="input" list="known-models" bind:value={model} />
    </label>
    {#if roles.length > 0}
      <label class="field">
        <span>As the role</span>
        <select class="input" bind:value={role}>
          {#each roles as name (name)}<option>{name}</option>{/each}
        </select>
      </label>
    {/if}
  </div>
  <datalist id="known-models">
    {#each KNOWN_MODELS as { id } (id)}<option value={id}></option>{/each}
  </datalist>
  {#await outdated then paths}
    {#if paths.length > 0}
      <p class="notice" data-kind="warning">
        An earlier turn read {formatNames(paths)}, which has changed since. This attempt inherits the old
        text. To use the new, rerun from the first message.
      </p>
    {/if}
  {/await}
  {#snippet footer()}
    <button class="button primary" disabled={!text.trim() || !model.trim()} onclick={start}>Rerun</button>
  {/snippet}
</Dialog>
