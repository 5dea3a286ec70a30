<script lang="ts">
  import { STRATEGY_NAMES, type Outcome, type Projection } from '../../analysis/compare/compare.ts';
  import { STRATEGIES, type Strategy } from '../../analysis/compare/reenact.ts';
  import { formatMoney, formatTokens } from '../../analysis/format.ts';

  interface Props {
    projection: Projection;
    /** How many conversations the money is for. */
    conversations?: number;
    strategies?: readonly Strategy[];
    /** Plainer words, in place of the usual names. */
    names?: Partial<Record<Strategy, string>>;
  }

  const { projection, conversations = 1, strategies = STRATEGIES, names }: Props = $props();

  const measures: {
    title: string;
    value: (outcome: Outcome) => number | undefined;
    format: (value: number) => string;
  }[] = $derived([
    { title: 'Largest prompt', value: ({ context }) => context, format: formatTokens },
    { title: 'Calls', value: ({ calls }) => calls, format: String },
    { title: 'Billed input', value: ({ billed }) => billed, format: formatTokens },
    {
      title: conversations === 1 ? 'Cost' : `Cost of ${conversations.toLocaleString('en')} conversations`,
      value: ({ cost }) => cost && cost * conversations,
      format: formatMoney,
    },
  ]);
</script>

<div class="chart">
  <table>
    <thead>
      <tr>
        <th scope="col"><span class="visually-hidden">Strategy</span></th>
        {#each measures as { title } (title)}<th scope="col">{title}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each strategies as strategy (strategy)}
        <tr class={strategy}>
          <th scope="row">
            {names?.[strategy] ?? STRATEGY_NAMES[strategy]}
            {#if !projection[strategy].fits}<span class="badge" data-kind="danger">
                too large for the model
              </span>{/if}
          </th>
          {#each measures as { title, value, format } (title)}
            {const all = $derived(strategies.map((other) => value(projection[other]) ?? 0))}
            {const mine = $derived(value(projection[strategy]))}
            <td data-title={title}>
              <b class={{ least: mine === Math.min(...all) && mine < Math.max(...all) }}>
                {mine === undefined ? 'unknown' : format(mine)}
              </b>
              {#if mine}<span class="bar" style:width="{(100 * mine) / Math.max(...all)}%"></span>{/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .chart {
    container-type: inline-size;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    padding: 0.6em 1.4em 0.7em 0;
    text-align: left;
  }
  thead th {
    color: var(--muted);
    font-weight: 550;
    vertical-align: bottom;
  }
  thead th:nth-child(3) {
    width: 11%;
  }
  thead th:last-child {
    width: 27%;
  }
  tbody tr {
    --bar: var(--catalog);
    border-top: 1px solid var(--line);
  }
  tbody tr.eager {
    --bar: var(--system);
  }
  tbody th {
    font-size: 1.15em;
    font-weight: 620;
    line-height: 1.25;
  }
  b {
    font-size: 1.6em;
    font-variant-numeric: tabular-nums;
    font-weight: 560;
    letter-spacing: -0.02em;
    line-height: 1.25;
    white-space: nowrap;
  }
  b.least {
    color: var(--good);
    font-weight: 750;
  }
  .bar {
    display: block;
    min-width: 3px;
    height: 0.9em;
    border-radius: 3px;
    background: var(--bar);
    transition: width 0.2s;
  }
  @container (max-width: 34rem) {
    table,
    tbody {
      display: block;
    }
    thead {
      display: none;
    }
    tbody tr {
      display: grid;
      grid-template-columns: 1fr 0.5fr 1fr 1.1fr;
      align-items: end;
      gap: 0 0.7em;
      padding: 0.5em 0;
    }
    tbody th {
      grid-column: 1 / -1;
      font-size: 1em;
    }
    th,
    td {
      padding: 0;
    }
    td::before {
      display: block;
      color: var(--muted);
      font-size: 0.7rem;
      content: attr(data-title);
    }
    b {
      font-size: 1.1em;
    }
  }
</style>
