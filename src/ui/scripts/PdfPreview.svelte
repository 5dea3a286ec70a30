<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { messageOf } from '../../skills/text.ts';
  import { drawPdf } from '../../tools/sandbox/draw-pdf.ts';
  import IconButton from '../kit/IconButton.svelte';
  import Picture from './Picture.svelte';

  const { bytes, name }: { bytes: Uint8Array; name: string } = $props();

  let wanted = $state(1);
  let drawn = $state.raw<{ png: Uint8Array; pageCount: number; number: number }>();
  let failure = $state('');

  $effect(() => {
    const number = wanted;
    const drawing = new AbortController();
    drawPdf(bytes, number, drawing.signal).then(
      (page) => ((drawn = { ...page, number }), (failure = '')),
      (error) => drawing.signal.aborted || (failure = messageOf(error)),
    );
    return () => drawing.abort();
  });
</script>

{#if failure}
  <p class="notice" data-kind="warning">Page {wanted} of {name} cannot be shown. {failure}</p>
{:else if drawn}
  <Picture bytes={drawn.png} type="png" alt="Page {drawn.number} of {name}" />
{:else}
  <p class="muted small">Drawing the first page…</p>
{/if}
{#if drawn && drawn.pageCount > 1}
  <div class="row">
    <IconButton icon={ChevronLeft} label="Previous page" disabled={wanted <= 1} onclick={() => wanted--} />
    <span class="muted small" role="status">Page {wanted} of {drawn.pageCount}</span>
    <IconButton
      icon={ChevronRight}
      label="Next page"
      disabled={wanted >= drawn.pageCount}
      onclick={() => wanted++}
    />
  </div>
{/if}

<style>
  .row {
    justify-content: center;
  }
</style>
