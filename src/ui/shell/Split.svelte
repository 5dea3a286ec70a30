<script lang="ts">
  import Split from 'split.js';
  import type { Snippet } from 'svelte';

  interface Props {
    /** Percentages. The user's own sizes hold until this changes. */
    layout: number[];
    titles: string[];
    panes: Snippet[];
  }

  const { layout, titles, panes }: Props = $props();
  const SMALLEST = 15;
  const STEPS: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2 };
  let sizes = $derived(layout);
  let split = $state.raw<Split.Instance>();

  function makeDraggable(group: HTMLElement): () => void {
    const children = [...group.children] as HTMLElement[];
    const instance = Split(
      children.filter((_, index) => index % 2 === 0),
      {
        minSize: 200,
        gutterSize: 8,
        gutter: (index) => children[index * 2 - 1]!,
        elementStyle: () => ({}),
        onDrag: (dragged) => (sizes = dragged),
      },
    );
    split = instance;
    return () => instance.destroy(true, true);
  }

  function step(before: number, key: string): void {
    const by = STEPS[key] ?? 0;
    const next = sizes.with(before, sizes[before]! + by).with(before + 1, sizes[before + 1]! - by);
    if (Math.min(...next) >= Math.min(SMALLEST, ...sizes)) sizes = next;
  }

  $effect(() => split?.setSizes(sizes));
</script>

<div class="split" {@attach makeDraggable}>
  {#each panes as pane, index (index)}
    {#if index > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
      <div
        role="separator"
        tabindex="0"
        aria-orientation="vertical"
        aria-label="Resize the {titles[index - 1]} pane"
        aria-valuenow={Math.round(sizes[index - 1]!)}
        onkeydown={({ key }) => step(index - 1, key)}
      ></div>
    {/if}
    <div class="part" style:flex="{sizes[index]} 1 0">{@render pane()}</div>
  {/each}
</div>

<style>
  .split {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .part {
    min-width: 0;
  }
  [role='separator'] {
    flex: none;
    width: 8px;
    border-radius: 4px;
    cursor: col-resize;
  }
  [role='separator']:hover {
    background: var(--hover);
  }
</style>
