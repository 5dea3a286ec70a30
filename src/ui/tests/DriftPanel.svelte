<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Drift } from '../../evals/drift.ts';
  import { faultsOf, type Result } from '../../evals/results.ts';
  import { plural } from '../../skills/text.ts';
  import Card from './Card.svelte';
  import ChangedFile from './ChangedFile.svelte';
  import Paged from './Paged.svelte';
  import type { OpenTrial } from './pages.ts';
  import StatusMark from './StatusMark.svelte';

  interface Props {
    drift?: Drift;
    openTrial: OpenTrial;
    /** The choice of the run to compare with. */
    children: Snippet;
  }

  const { drift, openTrial, children: choice }: Props = $props();

  const hint = $derived.by(() => {
    if (!drift) return 'Choose an earlier run to see what has changed.';
    const { newlyFailing, files, earlier, added, removed, modelChange } = drift;
    const failing =
      newlyFailing.length > 0
        ? `${plural(newlyFailing.length, 'test')} newly failing`
        : 'nothing newly fails';
    return [
      `Since run ${earlier.number}: ${failing}, and ${files.length > 0 ? plural(files.length, 'file') : 'no file'} changed.`,
      added > 0 && `${plural(added, 'test')} not in that run.`,
      removed > 0 && `${plural(removed, 'test')} gone.`,
      modelChange,
    ]
      .filter(Boolean)
      .join(' ');
  });
</script>

{#snippet moved(title: string, results: Result[])}
  {#if results.length > 0}
    <h4 class="eyebrow">{title}</h4>
    <Paged items={results} step={8}>
      {#snippet children(shown)}
        {#each shown as result (result.test.id)}
          <div class="moved">
            <StatusMark status={result.status} />
            <div>
              <button class="link" onclick={() => openTrial(result, 0)}>{result.test.title}</button>
              {#each faultsOf(result) as fault, index (index)}<p class="muted small">{fault}</p>{/each}
            </div>
          </div>
        {/each}
      {/snippet}
    </Paged>
  {/if}
{/snippet}

<Card title="Drift" {hint} kind={drift?.newlyFailing.length ? 'danger' : undefined} actions={choice}>
  {#if drift}
    {const { newlyFailing, newlyErring, newlyPassing, files } = $derived(drift)}
    {const hasMoved = $derived(newlyFailing.length + newlyErring.length + newlyPassing.length > 0)}
    {#if hasMoved || files.length > 0}
      <div class="columns">
        {#if hasMoved}
          <div class="stack">
            {@render moved('Newly failing', newlyFailing)}
            {@render moved('Newly ending in an error', newlyErring)}
            {@render moved('Newly passing', newlyPassing)}
          </div>
        {/if}
        {#if files.length > 0}
          <div class="stack">
            <h4 class="eyebrow">Files changed in between</h4>
            <Paged items={files} step={12}>
              {#snippet children(shown)}
                {#each shown as revision (revision)}
                  <ChangedFile {revision} startsOpen={newlyFailing.length > 0 && files.length <= 2} />
                {/each}
              {/snippet}
            </Paged>
          </div>
        {/if}
      </div>
    {/if}
  {/if}
</Card>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr));
    gap: 1em 1.5em;
  }
  .stack {
    gap: 0.45em;
  }
  .moved {
    display: flex;
    gap: 0.5em;
  }
</style>
