<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import X from '@lucide/svelte/icons/x';
  import { app } from '../state/app.svelte.ts';
  import { CARDS } from './cards.ts';
  import { guide } from './guide.svelte.ts';

  const card = $derived(CARDS[guide.card]!());
  const isLast = $derived(guide.card === CARDS.length - 1);

  function turnTo(index: number): void {
    guide.card = index;
    if (card.spotlight !== 'filmstrip') app.selection.pane = card.spotlight;
  }

  function close(): void {
    guide.close();
    // Focus goes to where the guide can be found again.
    document.querySelector<HTMLElement>('header [title="Learn"]')?.focus();
  }
</script>

<section class="guide" aria-label="Guide" data-spotlight={card.spotlight}>
  <div class="words" aria-live="polite">
    <h2><span class="count number">{guide.card + 1} of {CARDS.length}</span>{card.title}</h2>
    <p>{card.text}</p>
  </div>
  <div class="buttons row">
    {#if card.action}<button class="button" onclick={card.action.run}>{card.action.label}</button>{/if}
    <button
      class="button ghost icon back"
      aria-label="Previous card"
      disabled={guide.card === 0}
      onclick={() => turnTo(guide.card - 1)}
    >
      <ChevronLeft />
    </button>
    <button class="button primary" onclick={() => (isLast ? close() : turnTo(guide.card + 1))}>
      {#if isLast}Got it{:else}Next<span class="visually-hidden"> card</span><ChevronRight />{/if}
    </button>
  </div>
  <button
    class="button ghost icon close"
    aria-label="Close the guide"
    title="Close. Learn opens it again."
    onclick={close}
  >
    <X />
  </button>
</section>

<style>
  .guide {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: center;
    gap: 0.4em 0.6em;
    padding: 0.5em 0.6em 0.5em 1em;
    border: 1px solid color-mix(in srgb, var(--accent) 30%, transparent);
    border-radius: 12px;
    background: var(--selected);
  }
  h2 {
    font-size: 1rem;
  }
  .count {
    margin-right: 0.7em;
    color: var(--accent);
    font-size: var(--small);
  }
  .back {
    margin-left: auto;
  }
  :global {
    .bench:has([data-spotlight='library']) .pane[aria-label='Library'],
    .bench:has([data-spotlight='timeline']) .pane[aria-label='Timeline'],
    .bench:has([data-spotlight='prompt']) .pane[aria-label='Prompt'],
    .bench:has([data-spotlight='filmstrip']) .pane[aria-label='Filmstrip'] {
      outline: 2px solid var(--accent);
      outline-offset: -2px;
    }
  }
  @media (max-width: 760px) {
    .guide {
      grid-template-columns: minmax(0, 1fr) auto;
      align-items: start;
      column-gap: 0;
      font-size: var(--small);
    }
    h2 {
      font-size: 0.875rem;
    }
    .buttons {
      grid-area: 2 / 1 / 3 / 3;
    }
  }
</style>
