<script lang="ts">
  import { VList } from 'virtua/svelte';
  import type { ThreadState } from '../../agent/thread-state.ts';
  import { formatTokens } from '../../analysis/format.ts';
  import { heldBack } from '../../analysis/held-back.ts';
  import Swatch from '../kit/Swatch.svelte';

  interface Props {
    state: ThreadState;
    onopen?: (path: string) => void;
    onprobe?: (tool: string) => void;
  }

  const { state, onopen, onprobe }: Props = $props();
  const items = $derived(heldBack(state));
</script>

{#if items.length > 0}
  <div class="held" style:--rows={items.length}>
    <h3 class="eyebrow">Held back: not in this prompt</h3>
    <div class="list">
      <VList
        data={items}
        getKey={({ kind, name }) => kind + name}
        tabindex={0}
        role="group"
        aria-label="Held back"
      >
        {#snippet children({ kind, name, path, reason, tokens })}
          <div class="item row">
            <Swatch {kind} filled={false} />
            {#if path && onopen}<button class="name truncate" onclick={() => onopen(path)}>
                {name}
              </button>{:else}<span class="truncate">{name}</span>{/if}
            <span class="reason grow truncate muted small" title={reason}>{reason}</span>
            {#if kind === 'tool' && onprobe}
              <button class="link small number" onclick={() => onprobe(name)}>Try calling it</button>
            {:else}
              <span class="muted small number">≈{formatTokens(tokens)}</span>
            {/if}
          </div>
        {/snippet}
      </VList>
    </div>
  </div>
{/if}

<style>
  .held {
    display: flex;
    flex: none;
    flex-direction: column;
    height: calc(var(--rows) * 1.85em + 2.6em);
    max-height: 27%;
    border-top: 1px dashed var(--line-strong);
    background: var(--sunken);
  }
  h3 {
    padding: 0.55rem 0.875rem 0.15rem;
  }
  .list {
    flex: 1;
    min-height: 0;
  }
  .item {
    height: 1.85em;
    padding: 0 1em;
  }
  .item > :global(.swatch) {
    font-size: 0.88em;
  }
  .item button {
    min-height: 24px;
  }
  .name:hover {
    text-decoration: underline;
  }
</style>
