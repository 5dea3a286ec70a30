<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { VList } from 'virtua/svelte';
  import { baseName, folderOf } from '../../skills/paths.ts';
  import { plural } from '../../skills/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { filesIn } from '../transfer/receive.ts';
  import { libraryOf } from './library.svelte.ts';
  import { isFolder, type Row } from './tree-rows.ts';
  import TreeRow from './TreeRow.svelte';

  const PATH_TYPE = 'application/x-skillscope-path';
  const { workspace, selection } = app;
  const library = libraryOf(workspace);
  const loadActions = (): Promise<typeof import('./actions.ts')> => import('./actions.ts');
  const rows = $derived(library.rows);
  let list = $state<VList<Row>>();
  let cursor = $state<{ path: string; index: number }>({ path: '', index: 0 });
  let dropFolder = $state<string>();

  /** When its row goes, the cursor stays where that row was. */
  const active = $derived.by(() => {
    const found = rows.findIndex(({ path }) => path === cursor.path);
    return found < 0 ? Math.min(cursor.index, rows.length - 1) : found;
  });

  $effect(() => {
    const path = selection.file?.path;
    if (!path) return;
    untrack(() => library.reveal(path));
    void tick().then(() => moveTo(rows.findIndex((row) => row.path === path)));
  });

  function moveTo(index: number): void {
    const row = rows[index];
    if (!row) return;
    cursor = { path: row.path, index };
    list?.scrollToIndex(index, { align: 'nearest' });
  }

  /** A skill opens at its `SKILL.md`; any other folder opens or shuts. */
  function activate(path: string): void {
    const file = isFolder(path) ? library.skillFileIn(path) : path;
    if (file && (file === path || file !== selection.file?.path)) selection.openFile(file);
    else library.setOpen(path, !library.isOpen(path));
  }

  function openMenu(index: number): void {
    moveTo(index);
    const anchor = document.getElementById(`tree-row-${index}`)!;
    library.menu = { kind: 'path', path: rows[index]!.path, anchor };
  }

  function onkeydown(event: KeyboardEvent): void {
    const { path } = rows[active]!;
    const isOpen = isFolder(path) && library.isOpen(path);
    const remove = (): unknown => loadActions().then(({ remove }) => remove(path));
    const commands: Record<string, () => unknown> = {
      ArrowDown: () => moveTo(active + 1),
      ArrowUp: () => moveTo(active - 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      ArrowRight: () => (isOpen ? moveTo(active + 1) : isFolder(path) && library.setOpen(path, true)),
      ArrowLeft: () =>
        isOpen ? library.setOpen(path, false) : moveTo(rows.findIndex((row) => row.path === folderOf(path))),
      Enter: () => activate(path),
      ' ': () => activate(path),
      F2: () => loadActions().then(({ askRename }) => askRename(path)),
      Delete: remove,
      ...(event.metaKey && { Backspace: remove }),
      ContextMenu: () => openMenu(active),
      ...(event.shiftKey && { F10: () => openMenu(active) }),
    };
    const isLetter = event.key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey;
    const command = commands[event.key] ?? (isLetter ? () => jumpTo(event.key.toLowerCase()) : undefined);
    if (!command) return;
    event.preventDefault();
    command();
  }

  function jumpTo(letter: string): void {
    const starts = ({ path }: Row): boolean => baseName(path).toLowerCase().startsWith(letter);
    const below = rows.findIndex((row, index) => index > active && starts(row));
    moveTo(below < 0 ? rows.findIndex(starts) : below);
  }

  /** Files from outside that land on a source or the top level are skills to import, which is not the tree's job. */
  function targetOf({ target, dataTransfer }: DragEvent): string | undefined {
    const path = (target as Element).closest<HTMLElement>('[data-path]')?.dataset.path ?? '/';
    const folder = isFolder(path) ? path : folderOf(path);
    if (dataTransfer?.types.includes(PATH_TYPE)) return folder;
    const isImport = folder === '/' || workspace.snapshot.settings.sources.includes(folder);
    return dataTransfer?.types.includes('Files') && !isImport ? folder : undefined;
  }

  function ondragover(event: DragEvent): void {
    dropFolder = targetOf(event);
    if (dropFolder) event.preventDefault();
  }

  async function ondrop(event: DragEvent): Promise<void> {
    const folder = targetOf(event);
    dropFolder = undefined;
    if (!folder) return;
    event.preventDefault();
    // What was dropped can be read only until the first await.
    const moved = event.dataTransfer!.getData(PATH_TYPE);
    const offered = filesIn(event.dataTransfer!);
    const { move, addFiles } = await loadActions();
    await (moved ? move(moved, folder + baseName(moved)) : addFiles(folder, offered));
  }
</script>

<div class="summary row small">
  <span class="muted grow truncate">{plural(workspace.snapshot.scan.skills.length, 'skill')} loaded</span>
  {#if library.troubled.length > 0}
    <button
      class="badge"
      data-kind="warning"
      aria-pressed={library.isNarrowed}
      title="Show only the skills that are left out or have problems"
      onclick={() => (library.onlyTroubled = !library.onlyTroubled)}
    >
      {library.troubled.length.toLocaleString('en')} to check
    </button>
  {/if}
</div>

{#if workspace.snapshot.scan.candidates.length === 0}
  <p class="start row wrap small">
    <button class="button" onclick={() => loadActions().then(({ askNewSkill }) => askNewSkill())}>
      Write a skill
    </button>
    <button class="button" onclick={() => (app.dialog = { kind: 'import' })}>Bring your own</button>
  </p>
{/if}

<!-- svelte-ignore a11y_no_static_element_interactions (the keyboard moves files with F2) -->
<div
  class="tree"
  ondragstart={(event) =>
    event.dataTransfer?.setData(PATH_TYPE, (event.target as HTMLElement).dataset.path ?? '')}
  {ondragover}
  ondragleave={() => (dropFolder = undefined)}
  {ondrop}
>
  <VList
    bind:this={list}
    data={rows}
    getKey={({ path }) => path}
    keepMounted={active < 0 ? [] : [active]}
    itemSize={48}
    id="library-tree"
    role="tree"
    tabindex={0}
    aria-label="Files"
    aria-activedescendant="tree-row-{active}"
    {onkeydown}
  >
    {#snippet children(row, index)}
      <TreeRow
        {row}
        id="tree-row-{index}"
        isActive={index === active}
        isDropTarget={row.path === dropFolder}
        onactivate={() => (moveTo(index), activate(row.path))}
        onmenu={() => openMenu(index)}
      />
    {/snippet}
  </VList>
</div>

<style>
  .summary {
    min-height: 2.6em;
    padding: 0.3em 0.8em 0 1.15em;
  }
  .badge[aria-pressed='true'] {
    background: var(--kind);
    color: var(--surface);
  }
  .start {
    padding: 0 1.15em 0.8em;
  }
  .tree {
    flex: 1;
    min-height: 0;
  }
  .tree > :global(:focus-visible) {
    outline: 0;
    --cursor: var(--accent);
  }
</style>
