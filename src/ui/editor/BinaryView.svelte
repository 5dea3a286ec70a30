<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { readVersion } from '../../agent/files.ts';
  import { plural } from '../../skills/text.ts';
  import { downloadFile } from '../library/actions.ts';
  import { app } from '../state/app.svelte.ts';

  const { path, isMedia, isLarge }: { path: string; isMedia: boolean; isLarge: boolean } = $props();
  const { workspace } = app;
  const entry = $derived(workspace.snapshot.entries.get(path));
</script>

{#if entry && isMedia}
  {#await Promise.all( [import('../scripts/FilePreview.svelte'), readVersion(workspace.files, entry.version)] ) then [{ default: FilePreview }, bytes]}
    <div class="preview"><FilePreview {path} {bytes} /></div>
  {/await}
{/if}
<div class={['about stack', { alone: !isMedia }]}>
  {#if entry}
    <p class="muted">
      {plural(entry.size, 'byte')}.
      {#if !isMedia}{isLarge
          ? 'Files over 5 MB are not opened in the editor.'
          : 'This file is not text.'}{/if}
    </p>
    <button class="button" onclick={() => downloadFile(path)}><Download />Download</button>
  {:else}
    <p class="muted">There is no such file now. Its History can bring it back.</p>
  {/if}
</div>

<style>
  .preview {
    display: grid;
    flex: 1;
    min-height: 0;
    padding: 0.6rem 0.6rem 0;
    overflow: auto;
  }
  .about {
    justify-items: center;
    padding: 1rem;
    text-align: center;
  }
  .alone {
    margin: auto;
  }
</style>
