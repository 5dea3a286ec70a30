<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';

  interface Props {
    items: readonly Item[];
    step?: number;
    /** Draws the items that are in view. */
    children: Snippet<[Item[]]>;
  }

  const { items, step = 30, children }: Props = $props();
  let pages = $state(1);
  const rest = $derived(items.length - pages * step);
</script>

{@render children(items.slice(0, pages * step))}
{#if rest > 0}
  <p>
    <button class="link small" onclick={() => pages++}>Show more ({rest.toLocaleString('en')} left)</button>
  </p>
{/if}
