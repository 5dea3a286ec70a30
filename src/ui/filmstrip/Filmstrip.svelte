<script lang="ts">
  import type { Snippet } from 'svelte';
  import { VList } from 'virtua/svelte';
  import { LAYER_KINDS } from '../../agent/layers.ts';
  import { formatMoney, formatTokens } from '../../analysis/format.ts';
  import { heldBack } from '../../analysis/held-back.ts';
  import { totalCost, type BilledCall } from '../../analysis/ledger.ts';
  import type { ThreadView } from '../../analysis/thread-view.ts';
  import { sum } from '../../analysis/tokens.ts';
  import { plural } from '../../skills/text.ts';
  import { KINDS } from '../kit/kinds.ts';
  import Bar from './Bar.svelte';

  interface Props {
    view: ThreadView;
    call?: BilledCall;
    onselect: (call: number) => void;
    onhover?: (call: number | undefined) => void;
    children?: Snippet;
  }

  const { view, call, onselect, onhover, children }: Props = $props();
  let list = $state<VList<BilledCall>>();

  const tallest = $derived(view.calls.reduce((most, { total }) => Math.max(most, total), 1));
  const held = $derived(call ? sum(heldBack(call.state).map(({ tokens }) => tokens)) : 0);
  const bases = $derived(new Set(view.calls.filter(({ reply }) => reply).map(({ basis }) => basis)));
  const basis = $derived(
    !bases.has('reported') ? 'simulated' : bases.size > 1 ? 'partly simulated' : 'from reported usage',
  );
  const number = $derived(call?.number);

  $effect(() => {
    if (number) list?.scrollToIndex(number - 1, { align: 'nearest' });
  });
</script>

<section class="pane filmstrip" aria-label="Filmstrip">
  <div class="headline">
    <p class="eyebrow">{call ? `Tokens at call ${call.number}` : 'Tokens'}</p>
    <p class="figures">
      <span>
        <b class="number">
          {call ? `${call.basis === 'predicted' ? '≈' : ''}${formatTokens(call.total)}` : '0'}
        </b> in the prompt
      </span>
      {#if call}<span><b class="number">≈{formatTokens(held)}</b> held back</span>{/if}
    </p>
    <div class="meter" aria-hidden="true">
      {#each LAYER_KINDS as kind (kind)}
        {#if call?.sizes[kind]}<span data-kind={kind} style:flex={call.sizes[kind]}></span>{/if}
      {/each}
      {#if held > 0 || !call}<span class="held" style:flex={held || 1}></span>{/if}
    </div>
  </div>

  <div class="bars">
    {#if view.calls.length === 0}
      <p class="muted">Each model call will get a bar here, as tall as its prompt.</p>
    {:else}
      <VList
        bind:this={list}
        data={view.calls}
        horizontal
        itemSize={84}
        getKey={(item) => item.number}
        style="overflow-y: hidden"
      >
        {#snippet children(item)}
          <Bar call={item} {tallest} selected={item.number === number} {onselect} {onhover} />
        {/snippet}
      </VList>
    {/if}
  </div>

  <div class="legend small">
    {#each LAYER_KINDS as kind (kind)}
      <span class="row"><span class="swatch filled" data-kind={kind}></span>{KINDS[kind].label}</span>
    {/each}
    <span class="row"><span class="cache read"></span>From cache</span>
    <span class="row"><span class="cache written"></span>Written to it</span>
    <span class="row"><span class="cache uncached"></span>Paid in full</span>
  </div>

  <div class="cost">
    <p>
      <b class="number">{formatMoney(totalCost(view.calls))}</b>
      <span class="muted small">{plural(view.calls.length, 'call')}{bases.size > 0 ? `, ${basis}` : ''}</span>
    </p>
    {@render children?.()}
  </div>
</section>

<style>
  .filmstrip {
    container-type: inline-size;
    flex: none;
    flex-direction: row;
    align-items: center;
    gap: 1.6em;
    height: 7.6em;
    padding: 0 1em;
  }
  .headline {
    display: grid;
    flex: none;
    gap: 0.35em;
    width: calc(21% - 1.4em);
    min-width: 13em;
  }
  .figures {
    display: flex;
    gap: 1.2em;
    color: var(--muted);
    font-size: var(--small);
    line-height: 1.25;
  }
  b {
    display: block;
    color: var(--text);
    font-size: 1.3rem;
    letter-spacing: -0.02em;
  }
  .meter {
    display: flex;
    gap: 2px;
    height: 0.65em;
  }
  .meter span {
    min-width: 2px;
    border-radius: 2px;
    background: var(--kind);
    transition: flex 0.3s;
  }
  .meter .held {
    border: 1.5px solid var(--line-strong);
    background: none;
  }
  .bars {
    display: grid;
    flex: 1;
    align-items: center;
    height: 100%;
    min-width: 0;
  }
  .legend {
    display: grid;
    flex: none;
    grid: repeat(3, auto) / auto-flow auto;
    gap: 0.2em 1.1em;
    color: var(--muted);
  }
  .cost {
    display: grid;
    flex: none;
    gap: 0.4em;
    justify-items: end;
    line-height: 1.25;
    text-align: right;
  }
  .legend .cache {
    width: 0.85em;
    height: 0.85em;
    border-radius: 2px;
  }
  .filmstrip :global {
    .cache.read {
      background: repeating-linear-gradient(135deg, var(--good) 0 1.5px, transparent 0 3.5px);
    }
    .cache.written {
      background: var(--text);
    }
    .cache.uncached {
      background: var(--line-strong);
    }
  }
  /* The bars come first. The colours are explained in the Library too, so their key goes before the cache's. */
  @container (width < 84em) {
    .legend :has([data-kind]) {
      display: none;
    }
  }
  @container (width < 60em) {
    .legend {
      display: none;
    }
  }
  @media (max-width: 700px) {
    .filmstrip {
      gap: 0.5em;
      height: 6.4em;
      padding: 0 0.7em 0 0.3em;
    }
    .headline {
      display: none;
    }
    b {
      font-size: 1rem;
    }
  }
</style>
