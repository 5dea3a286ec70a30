<script lang="ts">
  import { layersOf, type Layer } from '../../agent/layers.ts';
  import { callsOf, textOf } from '../../agent/model.ts';
  import { formatMoney, formatTokens } from '../../analysis/format.ts';
  import type { BilledCall } from '../../analysis/ledger.ts';
  import TextDiff from '../editor/TextDiff.svelte';
  import type { Attempt } from './attempts.ts';

  const { pair }: { pair: Attempt[] } = $props();
  const PAGE = 25;
  const ACTION_CHARS = 160;
  let shown = $state(PAGE);
  let expanded = $state<number>();

  const length = $derived(Math.max(...pair.map(({ view }) => view.calls.length)));
  const textsOf = (call?: BilledCall): string[] =>
    call ? layersOf(call.prompt).map((layer: Layer) => layer.text) : [];

  function actionOf({ reply, failure }: BilledCall): string {
    if (!reply) return failure?.message ?? '';
    return (
      callsOf(reply)
        .map(
          ({ name, input }) =>
            `${name} ${Object.values(input)
              .map((value) => JSON.stringify(value))
              .join(', ')}`,
        )
        .join('; ') || textOf(reply)
    );
  }

  const rows = $derived(
    Array.from({ length: Math.min(length, shown) }, (_, index) => {
      const calls = pair.map(({ view }) => view.calls[index]);
      const [before, after] = calls.map(textsOf) as [string[], string[]];
      const [first, second] = calls.map((call) => call && actionOf(call));
      const samePrompt =
        before.length === after.length && before.every((text, position) => text === after[position]);
      return { calls, before, after, samePrompt, sameAction: first === second };
    }),
  );
</script>

<table class="table small">
  <thead>
    <tr>
      <th scope="col">Call</th>
      {#each pair as { number } (number)}<th scope="col">Attempt {number}</th>{/each}
      <th scope="col">Prompts</th>
    </tr>
  </thead>
  <tbody>
    {#each rows as { calls, before, after, samePrompt, sameAction }, index (index)}
      <tr>
        <th scope="row">{index + 1}</th>
        {#each calls as call, side (side)}
          <td class={{ differs: !sameAction }} data-kind="warning">
            {#if call}
              <p>{actionOf(call).slice(0, ACTION_CHARS)}</p>
              <p class="muted">{formatTokens(call.total)} tokens, {formatMoney(call.cost)}</p>
            {:else}
              <span class="muted">no call</span>
            {/if}
          </td>
        {/each}
        <td>
          {#if samePrompt}
            <span class="muted">same</span>
          {:else if calls.every(Boolean)}
            <button
              class="link"
              aria-expanded={expanded === index}
              onclick={() => (expanded = expanded === index ? undefined : index)}
            >
              differ
            </button>
          {/if}
        </td>
      </tr>
      {#if expanded === index}
        <tr><td colspan="4"><TextDiff before={before.join('\n')} after={after.join('\n')} /></td></tr>
      {/if}
    {/each}
  </tbody>
</table>
{#if length > shown}<button class="button small" onclick={() => (shown += PAGE)}>Show more calls</button>{/if}

<style>
  table {
    table-layout: fixed;
    overflow-wrap: anywhere;
  }
  thead th:first-child {
    width: 3.5em;
  }
  thead th:last-child {
    width: 5.5em;
  }
  .differs {
    background: var(--tint);
  }
</style>
