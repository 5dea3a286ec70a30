<script lang="ts">
  import type Split from 'split.js';
  import { onMount, type Snippet } from 'svelte';
  import { afterFirstScreen } from '../kit/later.ts';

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

  let group: HTMLElement;

  // The panes are laid out without the library, so it need not hold up the first screen.
  async function makeDraggable(): Promise<void> {
    const { default: createSplit } = await import('split.js');
    if (!group?.isConnected) return;
    const children = [...group.children] as HTMLElement[];
    split = createSplit(
      children.filter((_, index) => index % 2 === 0),
      {
        minSize: 200,
        gutterSize: 8,
        gutter: (index) => children[index * 2 - 1]!,
        elementStyle: () => ({}),
        onDrag: (dragged) => (sizes = dragged),
      },
    );
  }

  onMount(() => {
    afterFirstScreen(makeDraggable);
    return () => split?.destroy(true, true);
  });

  function step(before: number, key: string): void {
    const by = STEPS[key] ?? 0;
    const next = sizes.with(before, sizes[before]! + by).with(before + 1, sizes[before + 1]! - by);
    if (Math.min(...next) >= Math.min(SMALLEST, ...sizes)) sizes = next;
  }

  $effect(() => split?.setSizes(sizes));
</script>

<div class="split" bind:this={group}>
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
