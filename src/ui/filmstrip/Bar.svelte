<script lang="ts">
  import Scissors from '@lucide/svelte/icons/scissors';
  import { LAYER_KINDS } from '../../agent/layers.ts';
  import { formatTokens } from '../../analysis/format.ts';
  import { CACHE_BREAKS, type BilledCall } from '../../analysis/ledger.ts';

  interface Props {
    call: BilledCall;
    tallest: number;
    selected: boolean;
    onselect: (call: number) => void;
    onhover?: (call: number | undefined) => void;
  }

  const { call, tallest, selected, onselect, onhover }: Props = $props();
  const { cacheRead, cacheWrite, uncached } = $derived(call.usage);
  const reason = $derived(
    call.cacheBreak && `Cache reuse stops: ${CACHE_BREAKS[call.cacheBreak.cause]} (${call.cacheBreak.basis})`,
  );
</script>

<button
  class={{ failed: call.failure }}
  aria-pressed={selected}
  title={reason}
  onclick={() => onselect(call.number)}
  onpointermove={(event) => event.pointerType === 'mouse' && onhover?.(call.number)}
  onpointerleave={() => onhover?.(undefined)}
>
  <span class="plot">
    <span class="columns" style:height="{(100 * call.total) / tallest}%">
      <span class="column layers">
        {#each LAYER_KINDS as kind (kind)}
          {#if call.sizes[kind] > 0}<span data-kind={kind} style:flex={call.sizes[kind]}></span>{/if}
        {/each}
      </span>
      {#if !call.failure}
        <span class="column billing">
          <span class="cache read" style:flex={cacheRead}></span>
          <span class="cache written" style:flex={cacheWrite}></span>
          <span class="cache uncached" style:flex={uncached}></span>
        </span>
      {/if}
      {#if reason}<span class="break" style:bottom="{(100 * cacheRead) / call.total}%">
          <Scissors />
        </span>{/if}
    </span>
  </span>
  <span class="label number">
    <span class="visually-hidden">Call</span>
    <b>{call.number}</b>
    {call.failure ? 'failed' : formatTokens(call.total)}
    <span class="visually-hidden">{reason}</span>
  </span>
</button>

<style>
  button {
    display: flex;
    flex-direction: column;
    gap: 0.15em;
    width: 5.7em;
    height: calc(100% - 0.7em);
    margin: 0.35em 0.15em;
    padding: 0.45em 0.6em 0.1em;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-pressed='true'] {
    background: var(--selected);
  }
  .plot {
    display: flex;
    flex: 1;
    align-items: flex-end;
    width: 100%;
    min-height: 0;
  }
  .columns {
    position: relative;
    display: flex;
    gap: 3px;
    width: 100%;
    min-height: 4px;
    transition: height 0.25s;
  }
  .column {
    display: flex;
    flex-direction: column-reverse;
    overflow: hidden;
    border-radius: 3px;
  }
  .layers {
    flex: 1;
    gap: 1px;
  }
  .layers span {
    min-height: 1px;
    background: var(--kind);
  }
  .billing {
    width: 0.55em;
  }
  .failed .layers {
    opacity: 0.35;
  }
  .break {
    position: absolute;
    right: -0.65em;
    display: grid;
    padding: 0.2em;
    border-radius: 50%;
    background: var(--danger);
    color: var(--surface);
    font-size: 0.8em;
    translate: 0 40%;
  }
  .label {
    position: relative;
    color: var(--muted);
    font-size: 0.72rem;
  }
  b {
    margin-right: 0.2em;
    color: var(--text);
  }
  @media (max-width: 700px) {
    button {
      width: 4.3em;
      padding-inline: 0.35em;
    }
  }
</style>
