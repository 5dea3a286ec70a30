<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { formatTime } from '../../analysis/format.ts';
  import { baselineFor, findDrift, modelLabel, type Drift } from '../../evals/drift.ts';
  import { matricesOf } from '../../evals/matrix.ts';
  import { formatReport, formatSpending, OFFLINE_NOTE } from '../../evals/report.ts';
  import { formatTally, gradedIn, resultsOfKind, tallyOf, type Result } from '../../evals/results.ts';
  import { loadRun, resultsOf, type RunInfo } from '../../evals/run-store.ts';
  import { plural } from '../../skills/text.ts';
  import { download } from '../kit/download.ts';
  import { app } from '../state/app.svelte.ts';
  import DriftPanel from './DriftPanel.svelte';
  import EvalResults from './EvalResults.svelte';
  import FileProblems from './FileProblems.svelte';
  import Paged from './Paged.svelte';
  import type { OpenTrial, Page } from './pages.ts';
  import TaskResults from './TaskResults.svelte';
  import type { TestsState } from './tests-state.svelte.ts';
  import TriggerMatrix from './TriggerMatrix.svelte';

  const { tests, go, openTrial }: { tests: TestsState; go: (page: Page) => void; openTrial: OpenTrial } =
    $props();
  const { workspace } = app;
  const needsLook = ({ status }: Result): number => Number(status === 'failed' || status === 'error');

  const run = $derived(tests.shown);
  const results = $derived(run ? resultsOf(run) : []);
  const tally = $derived(tallyOf(results));
  // Once nothing moves any more, what needs a look comes first.
  const ordered = $derived(tests.running ? results : results.toSorted((a, b) => needsLook(b) - needsLook(a)));
  const outcomes = $derived(results.flatMap((result) => result.outcomes));
  const ended = $derived(outcomes.filter(Boolean).length);
  const errors = $derived(outcomes.filter((outcome) => outcome?.error).length);

  const earlier = $derived(tests.runs.filter(({ number }) => run && number < run.info.number));
  let baseline = $derived(run && !tests.running ? baselineFor(run.info, tests.runs)?.id : undefined);
  let deleting = $derived(!run);
  let drift = $state.raw<Drift>();

  $effect(() => {
    let isCurrent = true;
    const later = run;
    drift = undefined;
    if (later && baseline) {
      void loadRun(workspace.stored.records, baseline)
        .then((before) => findDrift(workspace.files, before, later))
        .then((found) => isCurrent && (drift = found));
    }
    return () => (isCurrent = false);
  });

  function nameOf({ number, started, scope, tally }: RunInfo): string {
    const score = tally?.pending === 0 ? `${tally.passed}/${gradedIn(tally)}` : 'unfinished';
    return `Run ${number} · ${scope ?? 'everything'} · ${score} · ${formatTime(started)}`;
  }

  function exportReport(): void {
    const report = formatReport(workspace.name, run!, drift);
    download(`test-run-${run!.info.number}.md`, new Blob([report], { type: 'text/markdown' }));
  }
</script>

{#if !run}
  <p class="muted">
    {tests.running ? 'Starting…' : 'No results yet. Each run is kept here, to compare with later ones.'}
  </p>
{:else}
  {const { info } = $derived(run)}
  <div class="row wrap">
    <div class="summary">
      <p class="headline" role="status">
        {tests.running ? 'Running…' : tally.pending > 0 ? 'Unfinished' : formatTally(tally)}
      </p>
      <p class="row wrap muted small">
        {#if tally.failed}<span class="badge" data-kind="danger">{tally.failed} failed</span>{/if}
        {#if errors}<span class="badge" data-kind="warning">{plural(errors, 'error')}</span>{/if}
        {#if tally.ungraded}<span class="badge">{tally.ungraded} more not graded</span>{/if}
        Run {info.number} covers {info.scope ?? 'everything'}, with {modelLabel(info)}{info.source ===
          'live' && !tests.running
          ? `: ${formatSpending(info.spending)}`
          : ''}.
      </p>
    </div>
    {#if !tests.running}
      <select class="input small" aria-label="Run to show" bind:value={() => info.id, (id) => tests.show(id)}>
        {#each tests.runs as other (other.id)}<option value={other.id}>{nameOf(other)}</option>{/each}
      </select>
      <button class="button small" onclick={exportReport}><Download />Export report</button>
      <button
        class={['button small', deleting ? 'danger' : 'ghost icon']}
        aria-label={deleting ? undefined : 'Delete this run'}
        onclick={() => (deleting ? tests.remove(info.id) : (deleting = true))}
        onblur={() => (deleting = false)}
      >
        <Trash />{#if deleting}Delete for good?{/if}
      </button>
    {/if}
  </div>

  {#if tests.running}
    <div class="row wrap small">
      <progress class="grow" aria-label="Trials done" value={ended} max={outcomes.length}></progress>
      <span class="number">{ended} / {plural(outcomes.length, 'trial')}</span>
      {#if info.source === 'live'}<span class="muted">
          {formatSpending({ ...info.spending, unsure: 0 })}
        </span>{/if}
      {#if tests.isBackingOff}<span class="badge" data-kind="warning">The API is busy: waiting</span>{/if}
    </div>
  {:else if tally.pending > 0 || errors > 0}
    <div class="notice" data-kind="warning">
      <p>
        {#if tally.pending > 0}
          {info.halted ?? 'This run was interrupted, or is going on in another tab.'}
          {ended} of {plural(outcomes.length, 'trial')} ran.
        {:else}
          {plural(errors, 'trial')} ended in an error. Errors count as neither hits nor misses.
        {/if}
      </p>
      <button class="button small" onclick={() => go({ kind: 'setup', run })}>
        {tally.pending > 0 ? 'Resume' : 'Retry errors'}
      </button>
    </div>
  {/if}
  {#if info.source !== 'live'}<p class="notice small">{OFFLINE_NOTE}</p>{/if}
  <FileProblems problems={run.problems} />

  {#if !tests.running && earlier.length > 0}
    <DriftPanel {drift} {openTrial}>
      <select class="input small" aria-label="Compare with" bind:value={baseline}>
        <option value={undefined}>Compare with…</option>
        {#each earlier as other (other.id)}<option value={other.id}>{nameOf(other)}</option>{/each}
      </select>
    </DriftPanel>
  {/if}
  <TaskResults results={resultsOfKind(ordered, 'task')} {openTrial} />
  <Paged items={matricesOf(resultsOfKind(ordered, 'query'))} step={8}>
    {#snippet children(shown)}
      {#each shown as matrix (matrix.skill)}<TriggerMatrix {matrix} {openTrial} />{/each}
    {/snippet}
  </Paged>
  <EvalResults results={resultsOfKind(ordered, 'eval')} {openTrial} />
{/if}

<style>
  .summary {
    flex: 1 1 20em;
  }
  .headline {
    font-size: 1.5rem;
    font-weight: 620;
    letter-spacing: -0.01em;
  }
  select {
    max-width: min(30em, 100%);
  }
</style>
