<script lang="ts">
  import { formatTokens } from '../../analysis/format.ts';
  import Swatch from '../kit/Swatch.svelte';
  import type { PromptRow } from './rows.ts';

  interface Props {
    row: Extract<PromptRow, { layers: unknown }>;
    tokens: number;
    /** Its part of the whole prompt, from 0 to 1. */
    share: number;
    exact: boolean;
    open: boolean;
    pattern?: RegExp;
    ontoggle: () => void;
    onopen?: (path: string) => void;
  }

  const { row, tokens, share, exact, open, pattern, ontoggle, onopen }: Props = $props();
  const PAGE_CHARS = 20_000;
  /** A search opens every layer that matches, and marks each match. */
  const FOUND_PAGE_CHARS = 600;
  const CONTEXT_CHARS = 160;
  let pages = $state(1);

  const { kind, path, slot } = $derived(row.layers[0]!);
  const text = $derived(row.layers.map((layer) => layer.text).join('\n'));
  const start = $derived(pattern ? Math.max(0, text.search(pattern) - CONTEXT_CHARS) : 0);
  const shown = $derived(text.slice(start, start + pages * (pattern ? FOUND_PAGE_CHARS : PAGE_CHARS)));
</script>

<div class="layer" data-kind={kind}>
  <button class="row" aria-expanded={open} style:--share="{share * 100}%" onclick={ontoggle}>
    <Swatch {kind} filled={slot !== 'removal'} />
    <span class="truncate">{row.title}</span>
    {#if row.isNew}<span class="new">new</span>{/if}
    <span class="tokens muted small number">{exact ? '' : '≈'}{formatTokens(tokens)}</span>
  </button>
  {#if open}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <pre class="exact-text" tabindex="0">{start > 0
        ? '…'
        : ''}{#each pattern ? shown.split(pattern) : [shown] as piece, index (index)}{#if index % 2}<mark
            >{piece}</mark
          >{:else}{piece}{/if}{/each}</pre>
    <p class="row small">
      {#if start + shown.length < text.length}<button class="link" onclick={() => (pages *= 4)}>
          Show more
        </button>{/if}
      {#if path && onopen}<button class="link truncate" onclick={() => onopen(path)}>{path}</button>{/if}
    </p>
  {/if}
</div>

<style>
  .layer {
    padding: 0 0.6em 1px;
  }
  button.row {
    width: 100%;
    min-height: max(24px, 1.75em);
    padding: 0 0.4em;
    border-radius: 6px;
    background: linear-gradient(
      90deg,
      color-mix(in srgb, var(--kind) 13%, transparent) var(--share),
      transparent 0
    );
  }
  button.row:hover {
    background-color: var(--hover);
  }
  button.row > :global(.swatch) {
    font-size: 0.88em;
  }
  .new {
    flex: none;
    padding: 0 0.45em;
    border-radius: 1em;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 0.68rem;
    font-weight: 620;
  }
  .tokens {
    margin-left: auto;
  }
  pre {
    margin: 0.25em 0.4em;
    border-left: 3px solid var(--kind);
  }
  p {
    margin: 0 0.5em 0.3em;
  }
</style>
