<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import File from '@lucide/svelte/icons/file';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { SCRATCH } from '../../agent/files.ts';
  import { AGENT_FILE } from '../../agent/settings.ts';
  import { baseName, folderOf } from '../../skills/paths.ts';
  import { plural } from '../../skills/text.ts';
  import { KINDS } from '../kit/kinds.ts';
  import Swatch from '../kit/Swatch.svelte';
  import { app } from '../state/app.svelte.ts';
  import { levelOfFile, levelsOfSkill } from './levels.ts';
  import { libraryOf } from './library.svelte.ts';
  import { isFolder, type Row } from './tree-rows.ts';

  interface Props {
    row: Row;
    id: string;
    isActive: boolean;
    isDropTarget: boolean;
    onactivate: () => void;
    onmenu: () => void;
  }

  const { row, id, isActive, isDropTarget, onactivate, onmenu }: Props = $props();
  const { workspace, selection } = app;
  const library = libraryOf(workspace);
  const path = $derived(row.path);
  const isOpen = $derived(isFolder(path) ? library.isOpen(path) : undefined);

  /** A skill's row is its folder's or, in the narrowed tree, its file's. */
  const candidate = $derived(library.candidateAt(library.isNarrowed ? path : library.skillFileIn(path)));
  const name = $derived(baseName(candidate ? folderOf(candidate.path) : path));
  const isLeftOut = $derived(candidate !== undefined && candidate.status !== 'loaded');
  const levels = $derived(candidate?.skill && !isLeftOut ? levelsOfSkill(candidate.skill) : []);
  const level = $derived(isFolder(path) || candidate ? undefined : levelOfFile(path));
  const parsed = $derived(
    path === AGENT_FILE ? workspace.snapshot.agentFile : workspace.snapshot.toolFiles.get(path),
  );
  const problemCount = $derived(
    isLeftOut ? 0 : candidate ? library.problemCountOf(candidate) : (parsed?.problems.length ?? 0),
  );

  /** What the colours and marks say, in words. */
  const status = $derived.by(() => {
    const loaded = [...levels, level].flatMap((each) => (each?.filled ? KINDS[each.kind].label : []));
    return [
      isLeftOut && `${candidate!.status}: ${candidate!.reason}`,
      problemCount > 0 && plural(problemCount, 'problem'),
      loaded.length > 0 && `In the prompt: ${loaded.join(', ')}`,
    ]
      .filter(Boolean)
      .join('. ');
  });

  /** Keeps a click on a part of the row from also counting as one on the row. */
  const only = (action: () => void) => (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    action();
  };
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the tree holds the focus and takes the keys) -->
<div
  {id}
  class={[
    'item',
    {
      active: isActive,
      target: isDropTarget,
      skill: candidate,
      top: row.depth === 0 && row.position > 1 && !candidate,
    },
  ]}
  style:--depth={row.depth}
  role="treeitem"
  aria-label={name}
  aria-describedby="{id}-status"
  aria-level={row.depth + 1}
  aria-posinset={row.position}
  aria-setsize={row.siblings}
  aria-expanded={isOpen}
  aria-selected={path === selection.file?.path}
  title={candidate ? [candidate.path, candidate.reason ?? candidate.skill?.description].join('\n') : path}
  data-path={path}
  draggable="true"
  onclick={onactivate}
  oncontextmenu={only(onmenu)}
>
  {#if isOpen !== undefined}
    <span
      class={['lead chevron', { open: isOpen }]}
      aria-hidden="true"
      onclick={only(() => library.setOpen(path, !isOpen))}
    >
      <ChevronRight />
    </span>
  {:else}
    <span class="lead">
      {#if level}<Swatch {...level} />{:else}<File />{/if}
    </span>
  {/if}
  <span class="name truncate">
    {name}
    {#if path === SCRATCH}<span class="aside muted small">the agent’s own files</span>{/if}
  </span>
  <span class="marks">
    {#if problemCount > 0}
      <span class="problems" data-kind={parsed && !parsed.value ? 'danger' : 'warning'}>
        <TriangleAlert />
      </span>
    {/if}
    {#if isLeftOut}
      <span class="badge" data-kind={candidate!.status === 'skipped' ? 'danger' : 'warning'}>
        {candidate!.status}
      </span>
    {/if}
    {#each levels as each (each.kind)}<Swatch {...each} />{/each}
  </span>
  {#if candidate}
    <span class={['detail muted small', { truncate: !isLeftOut }]}>
      {candidate.reason ?? candidate.skill?.description}
    </span>
  {/if}
  <span id="{id}-status" hidden>{status}</span>
  <span class="more" aria-hidden="true" title="Actions" onclick={only(onmenu)}><Ellipsis /></span>
</div>

<style>
  .item {
    position: relative;
    display: grid;
    grid-template-columns: 1.3rem minmax(0, 1fr) auto;
    align-items: center;
    column-gap: 0.3rem;
    margin: 0 0.4rem;
    padding: 0.2rem 0.45rem 0.2rem calc(0.25rem + var(--depth) * 0.7rem);
    border-radius: 7px;
    background: var(--back);
    cursor: pointer;
    user-select: none;
    --back: var(--surface);

    &:hover {
      --back: var(--hover);
    }
    &[aria-selected='true'],
    &.target {
      --back: var(--selected);
    }
    &.active {
      box-shadow: inset 0 0 0 1.5px var(--cursor, transparent);
    }
    &.target {
      box-shadow: inset 0 0 0 1.5px var(--accent);
    }
    &.top {
      margin-top: 0.4rem;
    }
    &.skill {
      padding-block: 0.35rem;
    }
  }
  .lead {
    display: grid;
    place-items: center;
    height: 1.3rem;
    color: var(--muted);
  }
  .chevron.open {
    rotate: 90deg;
  }
  .item :global(.swatch) {
    font-size: 0.72rem;
  }
  .skill .name {
    font-weight: 580;
  }
  .aside {
    margin-left: 0.3em;
  }
  .marks {
    display: flex;
    align-items: center;
    gap: 2px;
  }
  .problems {
    display: flex;
    margin-right: 2px;
    color: var(--kind);
  }
  .detail {
    grid-column: 2 / -1;
    overflow-wrap: anywhere;
  }
  .more {
    position: absolute;
    right: 0.2rem;
    bottom: 0.15rem;
    display: none;
    padding: 0.2rem 0.35rem;
    border-radius: 5px;
    background: var(--back);
    color: var(--muted);

    &:hover {
      color: var(--text);
    }
  }
  .item:hover .more {
    display: flex;
  }
  @media (hover: none) {
    .active .more {
      display: flex;
    }
  }
  /* Beside the editor, a skill takes one line, and its levels shrink to dots. */
  @container files (width < 230px) {
    .item {
      padding-left: calc(var(--depth) * 0.55rem);
      font-size: 0.8rem;
    }
    .detail,
    .aside,
    .marks :global(.swatch svg) {
      display: none;
    }
    .marks :global(.swatch.swatch) {
      width: 0.45rem;
      height: 0.7rem;
      border-radius: 2px;
    }
  }
</style>
