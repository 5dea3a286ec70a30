<script lang="ts">
  import type { Result } from '../../evals/results.ts';
  import type { TaskTest } from '../../evals/suite.ts';
  import { plural } from '../../skills/text.ts';
  import Card from './Card.svelte';
  import Checks from './Checks.svelte';
  import Paged from './Paged.svelte';
  import type { OpenTrial } from './pages.ts';
  import StatusMark from './StatusMark.svelte';

  const { results, openTrial }: { results: Result<TaskTest>[]; openTrial: OpenTrial } = $props();
</script>

{#if results.length > 0}
  <Card title="Tasks">
    <Paged items={results}>
      {#snippet children(shown)}
        {#each shown as result (result.test.id)}
          {const outcome = $derived(result.outcomes[0])}
          <div class="task">
            <StatusMark status={result.status} />
            <div class="grow stack">
              <p>
                {result.test.title}
                {#if result.status === 'passed'}
                  <span class="muted small">· {plural(outcome!.checks!.length, 'expectation')} met</span>
                {:else if result.status === 'ungraded'}
                  <span class="muted small">· expects nothing yet</span>
                {/if}
              </p>
              {#if outcome?.error}<p class="muted small">{outcome.error}</p>{/if}
              {#if result.status === 'failed'}<Checks checks={outcome!.checks!} />{/if}
            </div>
            {#if outcome}
              <button
                class="button small"
                aria-label="Timeline of {result.test.title}"
                onclick={() => openTrial(result, 0)}
              >
                Timeline
              </button>
            {/if}
          </div>
        {/each}
      {/snippet}
    </Paged>
  </Card>
{/if}

<style>
  .task {
    display: flex;
    align-items: start;
    gap: 0.6em;
    padding-top: 0.6em;
    border-top: 1px solid var(--line);
  }
  .stack {
    gap: 0.3em;
  }
</style>
