<script lang="ts">
  import { formatMoney, formatTokens } from '../../analysis/format.ts';
  import { CACHE_BREAKS, type BilledCall } from '../../analysis/ledger.ts';

  interface Props {
    call: BilledCall;
    counted: boolean;
    oncount?: () => Promise<void>;
  }

  const { call, counted, oncount }: Props = $props();
  let counting = $state(false);
  const { cacheRead, cacheWrite, uncached } = $derived(call.usage);
  const basis = $derived(
    call.basis === 'reported'
      ? 'Reported by the API'
      : `${call.source === 'live' ? 'Predicted' : 'Simulated'} from the cache rules`,
  );

  function count(): Promise<void> {
    counting = true;
    return oncount!().finally(() => (counting = false));
  }
</script>

<div class="small">
  {#if call.failure}
    <p>This call failed, so nothing is counted as billed.</p>
  {:else}
    <p>
      <b>{formatTokens(cacheRead)}</b> from cache, <b>{formatTokens(cacheWrite)}</b> written to it,
      <b>{formatTokens(uncached)}</b>
      paid in full{#if call.reply}: <b>{formatMoney(call.cost)}</b>{/if}
    </p>
  {/if}
  {#if call.cacheBreak}
    <p class="break">
      Cache reuse stops here: {CACHE_BREAKS[call.cacheBreak.cause]} ({call.cacheBreak.basis}).
    </p>
  {/if}
  <p class="muted">
    {basis}.
    {counted
      ? 'Layers without ≈ were counted by the API.'
      : `≈ marks an estimate${call.basis === 'reported' ? ', scaled to that usage' : ''}.`}
    {#if oncount && !counted}<button class="link" disabled={counting} onclick={count}>
        {counting ? 'Counting…' : 'Count exactly'}
      </button>{/if}
  </p>
</div>

<style>
  .break {
    color: var(--danger);
    font-weight: 550;
  }
</style>
