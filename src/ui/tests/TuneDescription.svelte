<script lang="ts">
  import { readVersion, undoChanges } from '../../agent/files.ts';
  import { withDescription } from '../../evals/edit-tests.ts';
  import { estimateTrials } from '../../evals/estimate.ts';
  import { formatSpending } from '../../evals/report.ts';
  import { gradedIn, type Tally } from '../../evals/results.ts';
  import type { QueryTest } from '../../evals/suite.ts';
  import { trialsOf } from '../../evals/trial.ts';
  import {
    canTune,
    LEAST_QUERIES,
    splitQueries,
    tuneDescription,
    TUNING_ROUNDS,
    type Tuning,
  } from '../../evals/tune-description.ts';
  import type { Skill } from '../../skills/skill.ts';
  import { decodeText, encodeText, plural } from '../../skills/text.ts';
  import TextDiff from '../editor/TextDiff.svelte';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';
  import JobControls from './JobControls.svelte';
  import { ModelJob } from './model-job.svelte.ts';
  import Panel from './Panel.svelte';
  import { testSettings } from './test-settings.svelte.ts';

  const { skill, queries, ondone }: { skill: Skill; queries: QueryTest[]; ondone: () => void } = $props();
  const { files, snapshot } = app.workspace;
  const { choices } = app.session;
  const { sampling } = testSettings;
  const job = new ModelJob<Tuning & { before: string; after?: string }>(choices);
  let step = $state('Starting');

  const { version } = $derived(snapshot.entries.get(skill.path)!);
  const { tuning, heldOut } = $derived(splitQueries(queries));
  const estimate = $derived.by(() => {
    const asked = [...Array.from({ length: TUNING_ROUNDS + 1 }, () => tuning), heldOut, heldOut].flat();
    const trials = asked.flatMap((query) => trialsOf(query, 0, sampling));
    return estimateTrials(trials, snapshot, preferences.facts(choices.model), sampling, TUNING_ROUNDS);
  });
  const score = (tally?: Tally): string => (tally ? `${tally.passed} of ${gradedIn(tally)}` : '–');

  const tune = (): Promise<void> =>
    job.run(async (dispatcher) => {
      const { extraTools } = preferences;
      const onStep = (next: string): void => void (step = next);
      const found = await tuneDescription(
        { files, snapshot, skill, queries, sampling, extraTools, onStep },
        dispatcher,
      );
      const before = decodeText(await readVersion(files, version));
      return {
        ...found,
        before,
        after: found.chosen && withDescription(skill.path, before, found.chosen.description),
      };
    });

  async function accept(text: string): Promise<void> {
    const revisions = await files.commit(
      [{ kind: 'write', path: skill.path, bytes: encodeText(text), expect: version }],
      'user',
    );
    toasts.show(`${skill.name} has its new description.`, {
      label: 'Undo',
      run: () => files.commit(undoChanges(revisions), 'user'),
    });
    ondone();
  }
</script>

<Panel
  title="Improve the description of {skill.name}"
  onsubmit={() => (job.value?.after ? accept(job.value.after) : tune())}
>
  {#if !canTune(queries)}
    <p class="notice" data-kind="warning">
      This takes at least {LEAST_QUERIES} queries that should trigger the skill and {LEAST_QUERIES} that should
      not. Twenty in all give a fairer score. Add or draft some first.
    </p>
  {:else if !job.value}
    <p>
      The model proposes up to {TUNING_ROUNDS} descriptions, learning from {plural(
        tuning.length,
        'query',
        'queries',
      )}. The best is then scored on the other {heldOut.length}, which it never sees. Nothing changes until
      you accept.
    </p>
    <JobControls {job} {estimate} action="Propose descriptions" {step} />
  {:else}
    {const { candidates, chosen, before, after } = $derived(job.value)}
    <table class="table">
      <thead>
        <tr><th>Description</th><th class="number">Tuning queries</th><th class="number">Held out</th></tr>
      </thead>
      <tbody>
        {#each candidates as candidate, index (candidate)}
          <tr>
            <td>
              <span class="badge" data-kind={candidate === chosen ? 'good' : undefined}>
                {index === 0 ? 'current' : candidate === chosen ? 'model-written, best' : 'model-written'}
              </span>
              {candidate.description}
            </td>
            <td class="number">{score(candidate.tuning)}</td>
            <td class="number">{score(candidate.heldOut)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="muted small">Scores are queries passed. This took {formatSpending(job.spending!)}.</p>
    {#if chosen && after}
      {#if chosen.heldOut!.passed <= candidates[0]!.heldOut!.passed}
        <p class="notice" data-kind="warning">
          It does no better on the held-out queries, so it may only suit those it was tuned on.
        </p>
      {/if}
      <TextDiff {before} {after} />
      <p><button class="button primary">Accept description</button></p>
    {:else}
      <p class="notice">
        {candidates.length === 1
          ? 'The current description passes every tuning query, so there is nothing to learn from. Add harder ones.'
          : 'No proposal did better than the current description.'}
      </p>
    {/if}
  {/if}
</Panel>
