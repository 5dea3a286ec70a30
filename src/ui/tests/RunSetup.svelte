<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import type { Permission } from '../../agent/tool.ts';
  import { estimateTrials } from '../../evals/estimate.ts';
  import { formatSpending } from '../../evals/report.ts';
  import type { Run } from '../../evals/run-store.ts';
  import { openTrials } from '../../evals/runner.ts';
  import { ofKind, type Suite } from '../../evals/suite.ts';
  import { trialsOf } from '../../evals/trial.ts';
  import { findBlocker } from '../../runtime/blocker.ts';
  import { plural } from '../../skills/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import CostPreview from './CostPreview.svelte';
  import FileProblems from './FileProblems.svelte';
  import LimitField from './LimitField.svelte';
  import Panel from './Panel.svelte';
  import { testSettings } from './test-settings.svelte.ts';
  import type { TestsState } from './tests-state.svelte.ts';

  interface Props {
    tests: TestsState;
    suite: Suite;
    /** A run to go on with, in place of a new one. */
    run?: Run;
    onstart: () => void;
  }

  const { tests, suite, run, onstart }: Props = $props();
  const { choices } = app.session;
  const { snapshot } = $derived(app.workspace);
  let allow = $state<Permission['kind'][]>([]);

  const tester = $derived(
    run
      ? { model: run.info.model, isLive: run.info.source === 'live' }
      : { model: choices.model, isLive: choices.isLive },
  );
  const sampling = $derived(run?.info ?? testSettings.sampling);
  const trials = $derived(
    run ? openTrials(run) : suite.tests.flatMap((test, at) => trialsOf(test, at, sampling)),
  );
  const estimate = $derived(estimateTrials(trials, snapshot, preferences.facts(tester.model), sampling));
  const [tasks, queries, evals] = $derived(
    (['task', 'query', 'eval'] as const).map((kind) => ofKind(suite.tests, kind).length) as [
      number,
      number,
      number,
    ],
  );
  const contents = $derived(
    [
      tasks > 0 && plural(tasks, 'task'),
      queries > 0 && `${plural(queries, 'query', 'queries')}, ${plural(sampling.repeats, 'time')} each`,
      evals > 0 && `${plural(evals, 'eval')}, with and without the skill`,
    ].filter(Boolean),
  );
  const obstacle = $derived.by(() => {
    if (tester.isLive && !preferences.hasKeyFor(tester.model))
      return `This run needs a key for ${tester.model}. Add it in Settings.`;
    if (trials.length === 0) return 'There is nothing to run. Add a test in the test list first.';
    return run ? undefined : findBlocker(snapshot)?.message;
  });

  function start(): void {
    const launch = { tester, allow: [...allow] };
    void (run ? tests.resume(launch, run.info.id) : tests.start(launch, suite.scope));
    onstart();
  }
</script>

<Panel
  title={run ? `Go on with run ${run.info.number}` : `Test ${suite.scope ?? 'everything'}`}
  onsubmit={start}
>
  {#if run}
    <p>
      {plural(trials.length, 'trial')} left, on the files as they were when the run began.
      {#if tester.isLive}The cap includes what it has taken so far: {formatSpending(run.info.spending)}.{/if}
    </p>
  {:else}
    <p>{contents.join(' · ')}</p>
    <FileProblems problems={suite.problems} />
  {/if}
  {#if obstacle}
    <p class="notice" data-kind="warning">{obstacle}</p>
  {:else}
    <CostPreview {estimate} {tester} />
    <div class="row wrap">
      {#if !run && queries > 0}<LimitField name="repeats" /><LimitField name="queryCalls" />{/if}
      {#if tester.isLive}<LimitField name="concurrency" />{/if}
    </div>
    {#if preferences.extraTools.length > 0}
      <label class="row">
        <input type="checkbox" value="mcp" bind:group={allow} />Let MCP tools run in this run. Their effects
        are real.
      </label>
    {/if}
    <label class="row">
      <input type="checkbox" value="packages" bind:group={allow} />Let scripts download Python packages in
      this run.
    </label>
  {/if}
  <div class="row">
    <p class="grow muted small">Tests work on throwaway copies, so your files stay as they are.</p>
    <button class="button primary" disabled={Boolean(obstacle)}><Play />Start</button>
  </div>
</Panel>
