<script lang="ts">
  import { formatTokens } from '../../analysis/format.ts';
  import type { Result } from '../../evals/results.ts';
  import type { EvalTest } from '../../evals/suite.ts';
  import Markdown from '../kit/Markdown.svelte';
  import Card from './Card.svelte';
  import Checks from './Checks.svelte';
  import Paged from './Paged.svelte';
  import type { OpenTrial } from './pages.ts';
  import StatusMark from './StatusMark.svelte';

  const { results, openTrial }: { results: Result<EvalTest>[]; openTrial: OpenTrial } = $props();
</script>

{#if results.length > 0}
  <Card title="Evals" hint="The verdict is on the answer with the skill. Grading takes a live model.">
    <Paged items={results} step={5}>
      {#snippet children(shown)}
        {#each shown as result (result.test.id)}
          {const { title, skill } = $derived(result.test)}
          <p class="title"><StatusMark status={result.status} />{title}</p>
          <div class="arms">
            {#each result.outcomes as outcome, number (number)}
              {const arm = $derived(`${number === 0 ? 'With' : 'Without'} ${skill}`)}
              {const answer = $derived(outcome?.answer)}
              <div class="arm stack">
                <div class="row wrap">
                  <h4 class="grow">{arm}</h4>
                  {#if outcome?.tokens}<span class="muted small number">
                      {formatTokens(outcome.tokens)} tokens
                    </span>{/if}
                  {#if outcome}
                    <button
                      class="button small"
                      aria-label="Timeline {arm.toLowerCase()}"
                      onclick={() => openTrial(result, number)}
                    >
                      Timeline
                    </button>
                  {/if}
                </div>
                {#if answer}
                  {#if number === 0 && !outcome!.skills.includes(skill)}
                    <p class="notice small" data-kind="warning">
                      The skill was on offer, but the model did not read it.
                    </p>
                  {/if}
                  <Markdown text={answer} />
                {/if}
                {#if outcome?.error}<p class="notice small" data-kind="warning">{outcome.error}</p>{/if}
                {#if outcome?.checks}
                  {#if answer !== undefined}<p class="eyebrow">Graded by a model</p>{/if}
                  <Checks checks={outcome.checks} />
                {/if}
              </div>
            {/each}
          </div>
        {/each}
      {/snippet}
    </Paged>
  </Card>
{/if}

<style>
  .title {
    display: flex;
    gap: 0.6em;
    padding-top: 0.6em;
    border-top: 1px solid var(--line);
  }
  .arms {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 0.6em;
  }
  .arm {
    gap: 0.5em;
    padding: 0.6em 0.8em;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
