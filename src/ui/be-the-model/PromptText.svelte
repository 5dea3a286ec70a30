<script lang="ts">
  import { VList } from 'virtua/svelte';
  import { messagesOf, type Layer, type Prompt } from '../../agent/layers.ts';

  const { prompt }: { prompt: Prompt } = $props();
  const PIECE_LINES = 60;
  const PIECES = new RegExp(`(?:[^\\n]{0,4000}\\n?){1,${PIECE_LINES}}`, 'gu');

  /** Only what a request says of each part. The titles that other panes give would tell too much. */
  const SPEAKERS: Record<Layer['slot'], string> = {
    tools: 'Tool',
    system: 'System prompt',
    user: 'User',
    reply: 'You',
    result: 'Tool result',
    addition: 'Tool added',
    removal: 'Tool removed',
  };
  let list = $state<VList<(typeof rows)[number]>>();

  const layers = $derived([...prompt.system, ...messagesOf(prompt)]);
  // Long text is shown in pieces, so that only what is in view is laid out.
  const rows = $derived(
    layers.flatMap(({ slot, kind, text }, index) =>
      (text.match(PIECES) ?? []).filter(Boolean).map((piece, part) => ({
        speaker: part === 0 && (slot !== 'system' || index === 0) ? SPEAKERS[slot] : undefined,
        kind,
        piece,
      })),
    ),
  );

  $effect(() => {
    list?.scrollToIndex(rows.length - 1, { align: 'end' });
  });
</script>

<VList bind:this={list} data={rows} tabindex={0} role="group" aria-label="What you were sent">
  {#snippet children({ speaker, kind, piece })}
    {#if speaker}<p class="eyebrow">{speaker}</p>{/if}
    <pre data-kind={kind}>{piece}</pre>
  {/snippet}
</VList>

<style>
  p {
    padding: 0.9em 0 0.3em;
  }
  pre {
    margin: 0;
    padding: 0.5em 0.8em;
    border-left: 3px solid var(--kind);
    background: var(--tint);
    font-size: 0.8rem;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
