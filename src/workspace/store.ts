import type { Author, FileChange, Files, Revision } from '../agent/files.ts';

export type Unsubscribe = () => void;

export interface WorkspaceInfo {
  id: string;
  /** Shown when `agent.yaml` has no `name`, and for workspaces that are not open. */
  name: string;
  created: number;
}

export interface ThreadInfo {
  id: string;
  title: string;
  created: number;
  updated: number;
  /** For a rerun: the first thread of its group of attempts, and the event at which it left its parent. */
  attempt?: { group: string; from: number };
}

/** A thread is named by the start of its first message. */
export const threadTitle = (message: string): string => message.slice(0, 80);

/** One change to a path, of which the earlier bytes can still be read. */
export interface HistoryEntry extends Revision {
  author: Author;
  at: number;
}

export interface CommitOptions {
  /** Aborts the whole commit. */
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

export interface WorkspaceFiles extends Files {
  commit(changes: readonly FileChange[], author: Author, options?: CommitOptions): Promise<Revision[]>;
  /** Changes to one path or, without one, to every path. Newest first; a burst of typing is one change. */
  history(path?: string): Promise<HistoryEntry[]>;
  /** Fires once `entries` has been replaced, whichever tab made the change. */
  subscribe(listener: () => void): Unsubscribe;
}

/** An append was refused because another tab has continued or deleted the thread. */
export class ThreadConflictError extends Error {
  constructor() {
    super('This thread was changed in another tab.');
  }
}

/** Append-only logs. What an event holds is the agent's business; storage only keeps it in order. */
export interface ThreadStore {
  /** Most recently updated first. */
  list(): Promise<ThreadInfo[]>;
  load(id: string, from?: number): Promise<unknown[]>;
  /** Stores `events` from index `from` on, with `info`, all or nothing. A log of another length is a conflict. */
  append(info: ThreadInfo, from: number, events: readonly unknown[]): Promise<void>;
  delete(id: string): Promise<void>;
  /** Fires when another tab changes a thread. */
  subscribe(listener: (id: string) => void): Unsubscribe;
}

/** Other data of a workspace, such as test results. Each value carries its own format version. */
export interface RecordStore {
  get(key: string): Promise<unknown>;
  /** The values whose keys start with `prefix`, in key order. */
  list(prefix: string): Promise<unknown[]>;
  put(records: readonly (readonly [key: string, value: unknown])[]): Promise<void>;
  delete(prefix: string): Promise<void>;
}

export interface Workspace {
  info: WorkspaceInfo;
  files: WorkspaceFiles;
  threads: ThreadStore;
  records: RecordStore;
  close(): void;
}

export interface Store {
  /** False when the browser blocks storage, so that everything lasts only as long as the tab. */
  readonly durable: boolean;
  list(): Promise<WorkspaceInfo[]>;
  /** The workspace and its first files appear together, or not at all. */
  create(name: string, files: readonly FileChange[], options?: CommitOptions): Promise<WorkspaceInfo>;
  open(id: string): Promise<Workspace>;
  rename(id: string, name: string): Promise<void>;
  /** Removes the workspace with its files, history, threads and records. */
  delete(id: string): Promise<void>;
  /** Fires when the list changes, whichever tab changed it. */
  subscribe(listener: () => void): Unsubscribe;
}
