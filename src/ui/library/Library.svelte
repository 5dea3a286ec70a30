<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import Plus from '@lucide/svelte/icons/plus';
  import Search from '@lucide/svelte/icons/search';
  import IconButton from '../kit/IconButton.svelte';
  import { app } from '../state/app.svelte.ts';
  import Legend from './Legend.svelte';
  import { libraryOf } from './library.svelte.ts';
  import RefreshSkills from './RefreshSkills.svelte';
  import Tree from './Tree.svelte';

  const { workspace, selection } = app;
  const library = libraryOf(workspace);
  const path = $derived(selection.file?.path);
  /** Beside an open file, the tree shows where there is room for it. This turns that around. */
  let isFlipped = $state(false);

  function onkeydown(event: KeyboardEvent): void {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    if (key !== (event.shiftKey ? 'f' : 'p') || document.querySelector('[role=dialog]')) return;
    event.preventDefault();
    library.dialog = { kind: 'find' };
  }
</script>

<svelte:window {onkeydown} />

<section class={['pane library', { editing: path, flipped: isFlipped }]} aria-label="Library">
  <div class="top">
    <div class="title row">
      <h2>Library</h2>
      {#if path}
        <IconButton
          icon={PanelLeft}
          label="Show or hide the tree"
          small
          onclick={() => (isFlipped = !isFlipped)}
        />
      {:else}
        <span class="hint">what exists</span>
      {/if}
    </div>
    <div class="refresh"><RefreshSkills /></div>
    <div class="actions">
      <IconButton
        icon={Search}
        label="Find a file or text"
        title="Find a file or text (Ctrl+P)"
        onclick={() => (library.dialog = { kind: 'find' })}
      />
      {#each [['new', 'Create', Plus], ['more', 'More library actions', Ellipsis]] as const as [kind, label, Icon] (kind)}
        <IconButton
          icon={Icon}
          {label}
          aria-haspopup="menu"
          onclick={(event) => (library.menu = { kind, anchor: event.currentTarget })}
        />
      {/each}
    </div>
  </div>

  <div class="body">
    <div class="files">
      <Tree />
      {#if !path}<Legend />{/if}
    </div>
    {#if path}
      {#await import('../editor/Editor.svelte') then { default: Editor }}
        {#key path}<Editor {path} />{/key}
      {/await}
    {/if}
  </div>
</section>

{#if library.menu || library.dialog}
  {#await import('./Popups.svelte') then { default: Popups }}<Popups />{/await}
{/if}

<style>
  .library {
    container: library / inline-size;
  }
  .top {
    display: grid;
    grid-template: 'title actions' calc(3.1em - 1px) 'refresh refresh' auto / minmax(0, 1fr) auto;
    align-items: center;
  }
  .title {
    min-width: 0;
    padding-left: 1em;
  }
  .actions {
    grid-area: actions;
    display: flex;
    padding-right: 0.5em;
  }
  .refresh {
    grid-area: refresh;
    padding: 0.7em 1em 0.1em;
    border-top: 1px solid var(--line);
  }
  .editing .refresh {
    padding-bottom: 0.6em;
  }
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .files {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    container: files / inline-size;
  }
  .editing .files {
    flex: 0 0 clamp(11.5rem, 29%, 18rem);
    border-right: 1px solid var(--line);
  }
  @container library (width >= 480px) {
    .top {
      grid-template: 'title refresh actions' calc(3.1em - 1px) / auto minmax(0, 1fr) auto;
      border-bottom: 1px solid var(--line);
    }
    .top .refresh {
      padding-block: 0;
      border: 0;
    }
  }
  @container library (width >= 620px) {
    .editing.flipped .files {
      display: none;
    }
  }
  @container library (width < 620px) {
    .editing:not(.flipped) .files {
      display: none;
    }
  }
</style>
