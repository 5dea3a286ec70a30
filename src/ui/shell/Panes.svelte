<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { untrack, type Snippet } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import type { PaneName } from '../state/selection.svelte.ts';

  interface Props extends Record<PaneName, Snippet> {
    /** The pane that shows on a narrow screen. */
    current: PaneName;
    editing: boolean;
  }

  let { current = $bindable(), editing, ...panes }: Props = $props();

  const TITLES: Record<PaneName, string> = { library: 'Library', timeline: 'Timeline', prompt: 'Prompt' };
  const BROWSING = [21, 46, 33];
  const EDITING = [46, 31, 23];
  const narrow = new MediaQuery('max-width: 900px');
  let group = $state<PaneGroup>();

  $effect(() => {
    const layout = editing ? EDITING : BROWSING;
    untrack(() => group?.setLayout(layout));
  });
</script>

{#if narrow.current}
  <div class="only">{@render panes[current]()}</div>
  <nav class="row" aria-label="Panes">
    {#each Object.entries(TITLES) as [name, title] (name)}
      <button
        class="button ghost"
        aria-pressed={current === name}
        onclick={() => (current = name as PaneName)}
      >
        {title}
      </button>
    {/each}
  </nav>
{:else}
  <PaneGroup direction="horizontal" bind:this={group} style="flex: 1; min-height: 0">
    {#each Object.entries(TITLES) as [name, title], index (name)}
      {#if index > 0}<PaneResizer class="resizer" aria-label="Resize the {title} pane" />{/if}
      <Pane minSize={15} defaultSize={(untrack(() => editing) ? EDITING : BROWSING)[index]}>
        {@render panes[name as PaneName]()}
      </Pane>
    {/each}
  </PaneGroup>
{/if}

<style>
  .only {
    flex: 1;
    min-height: 0;
  }
  nav .button {
    flex: 1;
  }
  :global(.resizer) {
    flex: none;
    width: 8px;
    border-radius: 4px;
  }
  :global(.resizer:is(:hover, [data-active])) {
    background: var(--hover);
  }
</style>
