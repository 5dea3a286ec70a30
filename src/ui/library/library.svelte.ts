import { folderOf, isSkillFile } from '../../skills/paths.ts';
import type { Candidate } from '../../skills/skill.ts';
import type { NameRequest } from '../kit/name-request.ts';
import { preferences } from '../state/preferences.svelte.ts';
import type { WorkspaceState } from '../state/workspace.svelte.ts';
import { groupByFolder, listRows, topPaths } from './tree-rows.ts';

const MOST_SHOWN_UNASKED = 12;

export type LibraryDialog =
  | { kind: 'name'; request: NameRequest }
  | { kind: 'find' }
  /** Without a path, the deleted files. */
  | { kind: 'history'; path?: string };

export type LibraryMenu = { anchor: HTMLElement } & (
  { kind: 'new' | 'more' } | { kind: 'path'; path: string }
);

/** What the Library pane shows of one workspace. */
export class LibraryState {
  dialog = $state.raw<LibraryDialog>();
  menu = $state.raw<LibraryMenu>();
  /** Narrows the tree to the skills that are left out or have problems. */
  onlyTroubled = $state(false);
  #opened = $state.raw<ReadonlyMap<string, boolean>>(new Map());

  readonly folders = $derived.by(() => groupByFolder(this.workspace.snapshot.entries));
  readonly #scan = $derived.by(() => this.workspace.snapshot.scan);
  readonly #sources = $derived.by(() => this.workspace.snapshot.settings.sources);
  readonly #toolFiles = $derived.by(() => this.workspace.snapshot.toolFiles);
  readonly #labels = $derived.by(() => this.workspace.snapshot.settings.labels);
  readonly #candidates = $derived(
    new Map(this.#scan.candidates.map((candidate) => [candidate.path, candidate])),
  );
  /** The names that `include_tools` may hold. */
  readonly #bindable = $derived.by(() => {
    const tools = [...[...this.#toolFiles.values()].map(({ value }) => value), ...preferences.extraTools];
    return new Set([
      ...tools.map((tool) => tool?.definition.name),
      ...this.#labels.keys(),
      ...preferences.servers.map(({ name }) => name),
    ]);
  });
  readonly troubled = $derived(
    this.#scan.candidates.filter((each) => each.status !== 'loaded' || this.problemCountOf(each) > 0),
  );
  readonly isNarrowed = $derived(this.onlyTroubled && this.troubled.length > 0);

  readonly rows = $derived.by(() => {
    const top = this.isNarrowed
      ? this.troubled.map(({ path }) => path).sort()
      : topPaths(this.folders, this.#sources);
    return listRows(this.folders, top, (folder) => this.isOpen(folder));
  });

  constructor(private readonly workspace: WorkspaceState) {}

  /** The `SKILL.md` that is directly in `folder`. */
  skillFileIn(folder: string): string | undefined {
    const proper = `${folder}SKILL.md`;
    const paths = this.folders.get(folder);
    return paths?.includes(proper) ? proper : paths?.find(isSkillFile);
  }

  candidateAt(path: string | undefined): Candidate | undefined {
    return this.#candidates.get(path ?? '');
  }

  /** A binding can break while its skill is shut, as when a tool is renamed, so those count too. */
  problemCountOf({ problemCount, skill }: Candidate): number {
    return problemCount + (skill?.includeTools.filter((entry) => !this.#bindable.has(entry)).length ?? 0);
  }

  /** Until the user says otherwise, sources and small folders are open, and skills are shut. */
  isOpen(folder: string): boolean {
    const chosen = this.#opened.get(folder);
    if (chosen !== undefined) return chosen;
    if (this.#sources.some((source) => source.startsWith(folder))) return true;
    return !this.skillFileIn(folder) && (this.folders.get(folder)?.length ?? 0) <= MOST_SHOWN_UNASKED;
  }

  setOpen(folder: string, isOpen: boolean): void {
    this.#opened = new Map(this.#opened).set(folder, isOpen);
  }

  reveal(path: string): void {
    for (let folder = folderOf(path); folder.length > 1; folder = folderOf(folder)) {
      if (!this.isOpen(folder)) this.setOpen(folder, true);
    }
  }
}

const states = new WeakMap<WorkspaceState, LibraryState>();

/** It outlives the pane, which a narrow screen takes away and puts back. */
export function libraryOf(workspace: WorkspaceState): LibraryState {
  if (!states.has(workspace)) states.set(workspace, new LibraryState(workspace));
  return states.get(workspace)!;
}
