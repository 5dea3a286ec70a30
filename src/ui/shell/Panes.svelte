<script lang="ts">
  import type { Snippet } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import type { PaneName } from '../state/selection.svelte.ts';
  import Split from './Split.svelte';

  interface Props extends Record<PaneName, Snippet> {
    /** The pane that shows on a narrow screen. */
    current: PaneName;
    editing: boolean;
  }

  let { current = $bindable(), editing, ...panes }: Props = $props();

  const TITLES: Record<PaneName, string> = { library: 'Library', timeline: 'Timeline', prompt: 'Prompt' };
  const BROWSING = [22, 46, 32];
  const EDITING = [46, 30, 24];
  const narrow = new MediaQuery('max-width: 900px');
  const layout = $derived(editing ? EDITING : BROWSING);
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
  <Split {layout} titles={Object.values(TITLES)} panes={[panes.library, panes.timeline, panes.prompt]} />
{/if}

<style>
  .only {
    flex: 1;
    min-height: 0;
  }
  nav .button {
    flex: 1;
  }
</style>
