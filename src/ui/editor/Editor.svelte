<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Eye from '@lucide/svelte/icons/eye';
  import History from '@lucide/svelte/icons/history';
  import X from '@lucide/svelte/icons/x';
  import { tick, untrack } from 'svelte';
  import { baseName, folderOf } from '../../skills/paths.ts';
  import { looksBinary, messageOf } from '../../skills/text.ts';
  import IconButton from '../kit/IconButton.svelte';
  import { libraryOf } from '../library/library.svelte.ts';
  import { app } from '../state/app.svelte.ts';
  import BinaryView from './BinaryView.svelte';
  import { languageOf } from './languages.ts';
  import { openFile } from './open-file.svelte.ts';
  import { loadSurroundings } from './surroundings.ts';
  import TextView from './TextView.svelte';

  const props: { path: string } = $props();
  /** Another file gets another editor. */
  const path = untrack(() => props.path);

  const MAX_EDITED_BYTES = 5_000_000;
  const STATUS = { saved: 'Saved', unsaved: 'Saving…', conflict: 'Not saved', failed: 'Not saved' };
  const { workspace, selection } = app;
  const library = libraryOf(workspace);
  const isLarge = $derived((workspace.snapshot.entries.get(path)?.size ?? 0) > MAX_EDITED_BYTES);
  const isMedia = /\.(png|jpe?g|gif|webp|avif|bmp|ico|pdf)$/i.test(path);
  const opening = $derived(
    isLarge || isMedia
      ? undefined
      : Promise.all([openFile(workspace.stored, path), languageOf(path), untrack(loadSurroundings)]),
  );
  const version = $derived(workspace.snapshot.entries.get(path)?.version);
  let isPreview = $state(false);

  $effect(() => {
    void version;
    // A failure to open shows below.
    opening?.then(([file]) => file.sync()).catch(() => {});
  });

  async function close(): Promise<void> {
    selection.closeFile();
    await tick();
    document.getElementById('library-tree')?.focus();
  }
</script>

<section class="editor" aria-label="Editor">
  <div class="bar row">
    <h3 class="grow row" title={path}>
      <span class="folder muted truncate">{baseName(folderOf(path))}/</span><span class="truncate name">
        {baseName(path)}
      </span>
    </h3>
    {#await opening then opened}
      {#if opened?.[0].base.version || opened?.[0].text}
        <span class="status muted small" data-status={opened[0].status.kind}>
          {STATUS[opened[0].status.kind]}
        </span>
      {/if}
    {:catch}<!-- The reason shows below. -->{/await}
    {#if /\.(md|html?|svg)$/i.test(path)}
      <IconButton
        icon={Eye}
        label="Preview"
        small
        aria-pressed={isPreview}
        onclick={() => (isPreview = !isPreview)}
      />
    {/if}
    <IconButton
      icon={History}
      label="History"
      small
      onclick={() => (library.dialog = { kind: 'history', path })}
    />
    <IconButton
      icon={Ellipsis}
      label="File actions"
      small
      aria-haspopup="menu"
      onclick={(event) => (library.menu = { kind: 'path', path, anchor: event.currentTarget })}
    />
    <IconButton icon={X} label="Close the file" small onclick={close} />
  </div>
  {#await opening then opened}
    {#if opened && !looksBinary(opened[0].base.text)}
      <TextView file={opened[0]} language={opened[1]} surroundings={opened[2]} bind:isPreview />
    {:else}
      <BinaryView {path} {isMedia} {isLarge} />
    {/if}
  {:catch error}
    <p class="notice" data-kind="danger" role="alert">This file could not be opened. {messageOf(error)}</p>
  {/await}
</section>

<style>
  .editor {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    container: editor / size;
  }
  .bar {
    flex: none;
    gap: 0.1em;
    height: 2.7em;
    padding: 0 0.5em 0 0.9em;
    border-bottom: 1px solid var(--line);
  }
  h3 {
    gap: 0;
  }
  .folder {
    font-weight: 400;
  }
  .name {
    flex-shrink: 0;
    max-width: 100%;
  }
  .status {
    padding: 0 0.5em;
    white-space: nowrap;
  }
  .status:is([data-status='conflict'], [data-status='failed']) {
    color: var(--danger);
  }
</style>
