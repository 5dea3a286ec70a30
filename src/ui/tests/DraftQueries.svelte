<script lang="ts">
  import { DRAFT_COUNT, draftQueries } from '../../evals/draft-queries.ts';
  import { estimateTrials } from '../../evals/estimate.ts';
  import { briefOn } from '../../evals/skill-brief.ts';
  import type { QueryTest } from '../../evals/suite.ts';
  import type { Query } from '../../evals/test-files.ts';
  import type { Skill } from '../../skills/skill.ts';
  import { plural } from '../../skills/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import JobControls from './JobControls.svelte';
  import { ModelJob } from './model-job.svelte.ts';
  import Panel from './Panel.svelte';
  import { addQueries } from './save-tests.ts';
  import { testSettings } from './test-settings.svelte.ts';

  const { skill, queries, ondone }: { skill: Skill; queries: QueryTest[]; ondone: () => void } = $props();
  const { files, snapshot } = app.workspace;
  const { choices } = app.session;
  const job = new ModelJob<Query[]>(choices);
  const estimate = estimateTrials([], snapshot, preferences.facts(choices.model), testSettings.sampling, 1);
  let kept = $derived(job.value ?? []);

  function submit(): Promise<void> {
    if (job.value) return addQueries(skill, kept).then(ondone);
    const existing = queries.map(({ title }) => title);
    return job.run(async (dispatcher) =>
      draftQueries(dispatcher, await briefOn(files, snapshot.scan, skill), existing),
    );
  }
</script>

<Panel title="Draft queries for {skill.name}" onsubmit={submit}>
  {#if !job.value}
    <p>
      The model writes {DRAFT_COUNT} queries: half that should trigger the skill, and half near misses that should
      not. You choose which to keep.
    </p>
    <JobControls {job} {estimate} action="Draft" step="Drafting" />
  {:else}
    <p>A model wrote these, and they are marked so in the file. Untick any whose verdict you do not share.</p>
    {#each job.value as draft (draft)}
      <label class="row">
        <input
          type="checkbox"
          bind:checked={
            () => kept.includes(draft),
            (keeps) => (kept = job.value!.filter((other) => (other === draft ? keeps : kept.includes(other))))
          }
        />
        <span class="grow">{draft.query}</span>
        <span class="badge" data-kind={draft.should_trigger ? 'good' : undefined}>
          {draft.should_trigger ? 'should trigger' : 'near miss'}
        </span>
      </label>
    {/each}
    <p>
      <button class="button primary" disabled={kept.length === 0}>
        Add {plural(kept.length, 'query', 'queries')}
      </button>
    </p>
  {/if}
</Panel>
