<script lang="ts">
  import { isCollision, type Matrix, type MatrixRow } from '../../evals/matrix.ts';
  import { faultsOf, rateOf } from '../../evals/results.ts';
  import { plural } from '../../skills/text.ts';
  import Card from './Card.svelte';
  import Paged from './Paged.svelte';
  import type { OpenTrial } from './pages.ts';
  import StatusMark from './StatusMark.svelte';

  const MOST_RIVALS = 4;
  const { matrix, openTrial }: { matrix: Matrix; openTrial: OpenTrial } = $props();
  const { skill, rows } = $derived(matrix);
  const rivals = $derived(matrix.rivals.slice(0, MOST_RIVALS));
  const further = $derived(new Set(matrix.rivals.slice(MOST_RIVALS)));

  function overall(should: boolean): string {
    const rates = rows
      .filter(({ result }) => result.test.shouldTrigger === should)
      .map(({ result }) => rateOf(result, skill));
    const total = (key: 'triggered' | 'answered'): number => rates.reduce((sum, rate) => sum + rate[key], 0);
    return `${total('triggered')} of ${plural(total('answered'), 'trial')} where it should${should ? '' : ' not'}`;
  }
</script>

{#snippet cell(row: MatrixRow, name: string, text: string)}
  {const collides = $derived(isCollision(row, name))}
  <span
    class="cell"
    data-kind={collides ? 'danger' : row.taken.has(name) ? (name === skill ? 'good' : 'system') : undefined}
  >
    {text}{#if collides}<span role="img" aria-label="collision" title="Not meant for this skill">
        &nbsp;!
      </span>{/if}
  </span>
{/snippet}

<Card title="Trigger tests of {skill}" hint="Triggered in {overall(true)}, and in {overall(false)}.">
  <Paged items={rows}>
    {#snippet children(shown)}
      <div class="scroller">
        <table class="table">
          <thead>
            <tr>
              <th class="query">Query</th>
              <th class="count">Should trigger</th>
              <th class="count own">{skill}</th>
              {#each rivals as rival (rival)}<th class="count">{rival}</th>{/each}
              {#if further.size > 0}<th class="count">Other skills</th>{/if}
              <th class="count">No skill</th>
            </tr>
          </thead>
          <tbody>
            {#each shown as row (row.result.test.id)}
              {const { result, taken, untaken } = $derived(row)}
              {const { triggered, answered, errors } = $derived(rateOf(result, skill))}
              {const share = (count?: number): string => (count ? `${count} of ${answered}` : '')}
              <tr>
                <th scope="row">
                  <div class="title">
                    <StatusMark status={result.status} />
                    <div>
                      <button
                        class="open"
                        title="Open its timelines"
                        disabled={!result.outcomes[0]}
                        onclick={() => openTrial(result, 0)}
                      >
                        {result.test.title}
                      </button>
                      {#if result.test.byModel}<span class="badge">model-written</span>{/if}
                      {#if errors > 0}<span class="badge" data-kind="warning">
                          {plural(errors, 'error')}
                        </span>{/if}
                      {#if result.status === 'error'}<p class="muted small">{faultsOf(result)[0]}</p>{/if}
                    </div>
                  </div>
                </th>
                <td class="count">{result.test.shouldTrigger ? 'Yes' : 'No'}</td>
                <td class="count">
                  {@render cell(row, skill, answered > 0 ? `${triggered} of ${answered}` : '')}
                </td>
                {#each rivals as rival (rival)}
                  <td class="count">{@render cell(row, rival, share(taken.get(rival)))}</td>
                {/each}
                {#if further.size > 0}
                  <td class="count">
                    {#each [...taken].filter(([name]) => further.has(name)) as [name, count] (name)}
                      {@render cell(row, name, `${name}: ${count}`)}
                    {/each}
                  </td>
                {/if}
                <td class="count"><span class="cell">{share(untaken)}</span></td>
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
    {/snippet}
  </Paged>
</Card>

<style>
  .scroller {
    overflow-x: auto;
  }
  table {
    overflow-wrap: normal;
  }
  .query {
    min-width: 14em;
  }
  table .count {
    width: 9.5rem;
    min-width: 6em;
    text-align: center;
  }
  table thead .own {
    color: var(--text);
  }
  table tbody th {
    padding-left: 0;
    font-weight: inherit;
  }
  table tbody tr:last-child > * {
    border-bottom: 0;
  }
  .title {
    display: flex;
    gap: 0.6em;
    overflow-wrap: anywhere;
  }
  .open {
    text-decoration: underline var(--line-strong);
    text-underline-offset: 0.2em;
  }
  .cell {
    display: block;
    border-radius: 6px;
    color: var(--muted);
    font-variant-numeric: tabular-nums;
  }
  .cell[data-kind] {
    background: var(--tint);
    color: var(--kind);
    font-weight: 560;
  }
  @media (width < 480px) {
    .query {
      min-width: 10em;
    }
    table .count {
      min-width: 0;
    }
  }
</style>
