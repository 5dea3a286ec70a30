import type { EditorState } from '@codemirror/state';
import { noteOf } from '../../workspace/draft-rescue.ts';
import { Draft, loadBase, type Base, type DraftStatus } from '../../workspace/draft.ts';
import type { Workspace } from '../../workspace/store.ts';
import { app } from '../state/app.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { notePrefix, pendingEdits } from './pending-edits.ts';

const AUTOSAVE_MS = 300;
const MAX_KEPT = 30;

/** Files that were opened in this tab, oldest first, so that each keeps its undo history and its cursor. */
const kept = new Set<OpenFile>();

/** A draft as the screen sees it, with autosave. */
export class OpenFile {
  editorState?: EditorState;
  #view: { text: string; status: DraftStatus; base: Base };
  readonly #draft: Draft;
  #noteKey?: string;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly workspace: Workspace,
    readonly path: string,
    base: Base,
  ) {
    this.#draft = new Draft(workspace.files, path, base, () => this.#onChange());
    this.#view = $state.raw({ text: base.text, status: this.#draft.status, base });
  }

  get text(): string {
    return this.#view.text;
  }
  get status(): DraftStatus {
    return this.#view.status;
  }
  get base(): Base {
    return this.#view.base;
  }

  edit(text: string): void {
    this.#draft.edit(text);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.sync, AUTOSAVE_MS);
  }

  readonly sync = (): Promise<void> => this.#draft.sync();
  readonly keepMine = (): Promise<void> => this.#draft.keepMine();
  readonly takeTheirs = (): Promise<void> => this.#draft.takeTheirs();

  /** Says whether the typing is now safe from the tab closing. */
  leaveNote(): boolean {
    if (this.status.kind === 'saved') return true;
    try {
      const key = this.#noteKey ?? `${notePrefix(this.workspace.info.id)}${Date.now()}:${this.path}`;
      localStorage.setItem(key, noteOf(this.#draft));
      this.#noteKey = key;
      return true;
    } catch {
      return false;
    }
  }

  readonly #saveOrWarn = async (): Promise<void> => {
    // Once its workspace is left, the note takes over: it is stored when that workspace is next opened.
    if (app.workspace.stored !== this.workspace) {
      pendingEdits.delete(this.#saveOrWarn);
      if (this.leaveNote()) kept.delete(this);
      return;
    }
    await this.sync();
    const { selection } = app;
    if (!/conflict|failed/.test(this.status.kind) || selection.file?.path === this.path) return;
    toasts.show(`Your changes to ${this.path} are not saved.`, {
      label: 'Show',
      run: () => selection.openFile(this.path),
    });
  };

  #onChange(): void {
    const { text, status, base } = this.#draft;
    this.#view = { text, status, base };
    if (status.kind !== 'saved') {
      pendingEdits.add(this.#saveOrWarn);
      if (status.kind !== 'unsaved') this.leaveNote();
      return;
    }
    pendingEdits.delete(this.#saveOrWarn);
    if (this.#noteKey) localStorage.removeItem(this.#noteKey);
    this.#noteKey = undefined;
  }
}

export async function openFile(workspace: Workspace, path: string): Promise<OpenFile> {
  const base = await loadBase(workspace.files, path);
  const file =
    [...kept].find((each) => each.workspace === workspace && each.path === path) ??
    new OpenFile(workspace, path, base);
  kept.delete(file);
  kept.add(file);
  for (const old of [...kept].slice(0, -MAX_KEPT)) if (old.status.kind === 'saved') kept.delete(old);
  await file.sync();
  return file;
}

const leaveNotes = (): boolean => [...kept].map((file) => file.leaveNote()).every(Boolean);

// A tab that is closed in the background, or by the system, gets no `beforeunload`.
addEventListener('pagehide', leaveNotes);
document.addEventListener('visibilitychange', () => document.hidden && leaveNotes());
addEventListener('beforeunload', (event) => leaveNotes() || event.preventDefault());
