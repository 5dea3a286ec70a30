<script lang="ts">
  import { readText } from '../../agent/files.ts';
  import { isUtf16 } from '../../skills/text.ts';
  import type { OpenFile } from './open-file.svelte.ts';
  import TextDiff from './TextDiff.svelte';
  import { app } from '../state/app.svelte.ts';
  import { libraryOf } from '../library/library.svelte.ts';

  const { file }: { file: OpenFile } = $props();
  const { workspace } = app;
  const stored = $derived(workspace.snapshot.entries.get(file.path)?.version);
</script>

{#if file.status.kind === 'conflict'}
  <div class="notice small" data-kind="danger" role="alert">
    <p>
      This file was {stored ? 'changed' : 'deleted'} elsewhere while you typed, so your text is not saved. Whichever
      you keep, the other is still in History or Undo.
    </p>
    <button class="button" onclick={file.keepMine}>Keep mine</button>
    <button class="button" onclick={file.takeTheirs}>Use theirs</button>
    <details>
      <summary>What keeping mine would change</summary>
      {#await stored && readText(workspace.files, file.path) then theirs}
        <TextDiff before={theirs ?? ''} after={file.text} />
      {/await}
    </details>
  </div>
{:else if file.status.kind === 'failed'}
  <div class="notice small" data-kind="danger" role="alert">
    <p>Your text is not saved. {file.status.message}</p>
    <button class="button" onclick={file.sync}>Save again</button>
  </div>
{:else if !file.base.version}
  <div class="notice small" role="status">
    <p>There is no such file now. Typing creates it.</p>
    <button
      class="button"
      onclick={() => (libraryOf(workspace).dialog = { kind: 'history', path: file.path })}
    >
      Earlier versions
    </button>
  </div>
{:else if isUtf16(file.base.bytes)}
  <p class="notice small" data-kind="warning">
    This file is UTF-16, which most runtimes cannot read. Editing saves it as UTF-8.
  </p>
{:else if file.base.text.includes('\uFFFD')}
  <p class="notice small" data-kind="warning">
    Characters that are not UTF-8 show as �. Editing saves them that way; the original stays in History.
  </p>
{/if}

<style>
  .notice {
    flex: none;
    max-height: 45%;
    margin: 0.5rem 0.6rem 0;
    overflow: auto;
  }
  details {
    flex-basis: 100%;
    min-width: 0;
  }
</style>
