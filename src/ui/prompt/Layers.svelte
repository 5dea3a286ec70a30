<script lang="ts">
  import { VList } from 'virtua/svelte';
  import type { Layer, Prompt } from '../../agent/layers.ts';
  import type { BilledCall } from '../../analysis/ledger.ts';
  import type { ThreadView } from '../../analysis/thread-view.ts';
  import { layerTokens, sum } from '../../analysis/tokens.ts';
  import { plural } from '../../skills/text.ts';
  import CacheSummary from './CacheSummary.svelte';
  import LayerRow from './LayerRow.svelte';
  import { firstCallWith, rowsOf, searchPattern, type PromptRow } from './rows.ts';

  interface Props {
    view: ThreadView;
    call: BilledCall;
    query: string;
    onselect: (call: number) => void;
    onopen?: (path: string) => void;
    countTokens?: (prompt: Prompt) => Promise<number>;
  }

  let { view, call, query = $bindable(), onselect, onopen, countTokens }: Props = $props();
  let opened = $state<string>();
  let list = $state<VList<PromptRow>>();
  let counted = $state.raw<{ prompt: Prompt; tokens: ReadonlyMap<Layer, number> }>();

  const prompt = $derived(call.prompt);
  const previous = $derived(view.calls[call.number - 2]?.prompt);
  const pattern = $derived(searchPattern(query));
  const all = $derived(rowsOf(prompt, previous));
  const rows = $derived(
    pattern ? all.filter((row) => 'layers' in row && row.layers.some(({ text }) => pattern.test(text))) : all,
  );
  const first = $derived(pattern && firstCallWith(view.calls, pattern));
  const exact = $derived(counted?.prompt === prompt ? counted.tokens : undefined);
  const tokensOf = (layers: Layer[]): number =>
    sum(layers.map((layer) => exact?.get(layer) ?? layerTokens(layer) * call.scale));

  async function count(): Promise<void> {
    const { countLayers } = await import('../../analysis/exact-counts.ts');
    counted = { prompt, tokens: await countLayers(prompt, countTokens!) };
  }

  $effect(() => {
    const lastNew = rows.findLastIndex((row) => 'isNew' in row && row.isNew);
    list?.scrollToIndex(pattern ? 0 : Math.max(0, lastNew), { align: 'nearest' });
  });
</script>

<div class="top stack">
  <CacheSummary {call} counted={exact !== undefined} oncount={countTokens && count} />
  <input
    class="input small"
    type="search"
    aria-label="Search the prompt"
    placeholder="Was this text in the prompt?"
    bind:value={query}
  />
  {#if pattern}
    <p class="notice small" data-kind={rows.length > 0 ? 'good' : 'warning'} role="status">
      <span>
        <b>
          {rows.length > 0
            ? `Yes, in ${plural(rows.length, 'layer')} of call ${call.number}.`
            : `No, not at call ${call.number}.`}
        </b>
        {#if !first}
          No call of this thread has it.
        {:else if first.number !== call.number}
          It first appears at <button class="link" onclick={() => onselect(first.number)}>
            call {first.number}
          </button>.
        {/if}
      </span>
    </p>
  {/if}
</div>

<div class="layers">
  <VList bind:this={list} data={rows} getKey={(row) => row.key}>
    {#snippet children(row)}
      {#if 'heading' in row}
        <h3 class="eyebrow">{row.heading}</h3>
      {:else}
        <LayerRow
          {row}
          {pattern}
          {onopen}
          tokens={tokensOf(row.layers)}
          share={tokensOf(row.layers) / call.total}
          exact={row.layers.every((layer) => exact?.has(layer))}
          open={opened === row.key || pattern !== undefined}
          ontoggle={() => (opened = opened === row.key ? undefined : row.key)}
        />
      {/if}
    {/snippet}
  </VList>
</div>

<style>
  .top {
    flex: none;
    gap: 0.45em;
    padding: 0.6em 1em;
    border-bottom: 1px solid var(--line);
  }
  .layers {
    flex: 1;
    min-height: 0;
  }
  h3 {
    padding: 0.55rem 0.875rem 0.1rem;
  }
</style>
