<script lang="ts">
  import { Command } from 'bits-ui';
  import fuzzysort from 'fuzzysort';
  import { baseName, folderOf } from '../../skills/paths.ts';
  import { searchFiles, type TextHit } from '../../workspace/search-files.ts';
  import { saveEdits } from '../editor/pending-edits.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';

  const MOST_FILES = 8;
  const MOST_HITS = 100;
  const PAUSE_MS = 120;

  const { onclose }: { onclose: () => void } = $props();
  const { workspace, selection } = app;
  const targets = [...workspace.files.entries.keys()];
  let query = $state('');
  let hits = $state.raw<TextHit[]>([]);
  let isSearching = $state(false);

  const wanted = $derived(query.trim());
  const paths = $derived(
    wanted
      ? fuzzysort.go(wanted, targets, { limit: MOST_FILES, threshold: 0.3 }).map(({ target }) => target)
      : targets.slice(0, MOST_FILES),
  );

  $effect(() => {
    const text = wanted;
    const stale = new AbortController();
    const timer = setTimeout(() => text && search(text, stale.signal), PAUSE_MS);
    hits = [];
    isSearching = text !== '';
    return () => (clearTimeout(timer), stale.abort());
  });

  async function search(text: string, stale: AbortSignal): Promise<void> {
    await saveEdits();
    for await (const found of searchFiles(workspace.files, text)) {
      if (stale.aborted) return;
      if (found.length > 0) hits = [...hits, ...found].slice(0, MOST_HITS);
      if (hits.length === MOST_HITS) break;
    }
    isSearching = false;
  }

  function open(path: string, line = 1): void {
    onclose();
    selection.openFile(path, line);
  }
</script>

<Dialog title="Find a file or text" size="wide" {onclose}>
  <Command.Root shouldFilter={false} vimBindings={false} loop label="File name or text" class="stack">
    <Command.Input class="input" bind:value={query} placeholder="Part of a file name, or text in any file" />
    <Command.List class="found" aria-label="Results" tabindex={0}>
      <Command.Viewport>
        {#if paths.length > 0}
          <Command.Group value="files">
            <Command.GroupHeading class="eyebrow">Files</Command.GroupHeading>
            <Command.GroupItems>
              {#each paths as path (path)}
                <Command.Item class="row" value={path} onSelect={() => open(path)}>
                  <b>{baseName(path)}</b><span class="muted small truncate">{folderOf(path)}</span>
                </Command.Item>
              {/each}
            </Command.GroupItems>
          </Command.Group>
        {/if}
        {#if hits.length > 0}
          <Command.Group value="text">
            <Command.GroupHeading class="eyebrow">Text</Command.GroupHeading>
            <Command.GroupItems>
              {#each hits as { path, line, parts: [before, match, after] } (`${path}:${line}`)}
                <Command.Item value="{path}:{line}" onSelect={() => open(path, line)}>
                  <p class="mono truncate">{before}<mark>{match}</mark>{after}</p>
                  <p class="muted small truncate">{path}:{line}</p>
                </Command.Item>
              {/each}
            </Command.GroupItems>
          </Command.Group>
        {/if}
      </Command.Viewport>
    </Command.List>
  </Command.Root>
  <p class="muted small" role="status">
    {#if isSearching}
      Searching…
    {:else if hits.length === MOST_HITS}
      These are the first {MOST_HITS} matches. Type more to narrow them.
    {:else if wanted && hits.length === 0}
      No file holds this text. Files over 5 MB are not searched.
    {:else}
      ↑ ↓ to choose, Enter to open. Up to five lines of each file are shown.
    {/if}
  </p>
</Dialog>

<style>
  :global {
    .found {
      height: min(26rem, 55dvh);
      overflow: auto;

      [data-command-group-heading] {
        padding: 0.6em 0.8em 0.3em;
      }
      [data-command-item] {
        padding: 0.35em 0.6em;
        border-radius: 7px;
        cursor: pointer;
      }
      [data-selected] {
        background: var(--selected);
      }
    }
  }
</style>
