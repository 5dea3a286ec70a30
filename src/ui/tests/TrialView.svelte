<script lang="ts">
  import { formatNames } from '../../analysis/format.ts';
  import { viewOf } from '../../analysis/thread-view.ts';
  import type { Result } from '../../evals/results.ts';
  import { loadThread, type Run } from '../../evals/run-store.ts';
  import Filmstrip from '../filmstrip/Filmstrip.svelte';
  import PromptPane from '../prompt/PromptPane.svelte';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import Timeline from '../timeline/Timeline.svelte';
  import Checks from './Checks.svelte';
  import StatusMark from './StatusMark.svelte';

  const { run, result, number: first }: { run: Run; result: Result; number: number } = $props();
  const { test, outcomes } = $derived(result);
  let number = $derived(first);
  let chosenCall = $state(0);
  const outcome = $derived(outcomes[number]!);
  const runId = $derived(run.info.id);
  const loading = $derived(loadThread(app.workspace.stored.records, runId, outcome.key));
  const selectCall = (call: number): void => void (chosenCall = call);

  function labelOf(index: number): string {
    if (test.kind !== 'query') return index === 0 ? 'With the skill' : 'Without it';
    const { error, skills } = outcomes[index]!;
    return `Trial ${index + 1}: ${error ? 'error' : skills.includes(test.skill) ? 'triggered' : 'did not trigger'}`;
  }
</script>

<div class="trial">
  <div class="row wrap">
    <StatusMark status={result.status} />
    <h3 class="grow truncate">{test.title}</h3>
    {#each outcomes.length > 1 ? outcomes : [] as other, index (index)}
      {#if other}
        <button
          class="button ghost small"
          aria-pressed={index === number}
          onclick={() => ([number, chosenCall] = [index, 0])}
        >
          {labelOf(index)}
        </button>
      {/if}
    {/each}
  </div>
  {#if outcome.error}
    <p class="notice" data-kind="warning">{outcome.error}</p>
  {:else if test.kind === 'query'}
    <p class="muted small">
      It should {test.shouldTrigger ? '' : 'not '}trigger {test.skill}, and read {formatNames(
        outcome.skills,
      ) || 'no skill'}. A trial ends as soon as that skill is read, or after {run.info.queryCalls} calls.
    </p>
  {:else if test.kind === 'task' && result.status === 'failed'}
    <Checks checks={outcome.checks!.filter(({ passed }) => !passed)} />
  {/if}
  {#await loading then thread}
    {#if thread}
      {const view = $derived(viewOf(thread, preferences.facts))}
      {const call = $derived(view.calls[chosenCall - 1] ?? view.calls.at(-1))}
      <Filmstrip {view} {call} onselect={selectCall} />
      <div class="panes">
        <section class="pane" aria-label="Timeline of the trial">
          {#key thread}<Timeline {view} selected={call?.number} actions={{ selectCall }} />{/key}
        </section>
        <PromptPane {view} {call} onselect={selectCall} />
      </div>
    {/if}
  {/await}
</div>

<style>
  .trial {
    display: flex;
    flex-direction: column;
    gap: 0.6em;
    height: 100%;
    overflow: auto;
  }
  h3 {
    flex-basis: 12em;
  }
  .panes {
    display: grid;
    flex: 1 0 20em;
    grid-template: minmax(0, 1fr) / 3fr 2fr;
    gap: 8px;
    min-height: 0;
  }
  @media (max-width: 900px) {
    .panes {
      flex: none;
      grid-template: 26em 30em / minmax(0, 1fr);
    }
  }
</style>
