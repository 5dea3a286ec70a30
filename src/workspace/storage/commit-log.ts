// A workspace's files are an append-only log of commits. The current files are the log replayed,
// the history is the log read backwards, and a tab catches up by reading the rows it has not seen.
import type { Author, FileEntry, Revision } from '../../agent/files.ts';
import { folderOf } from '../../skills/paths.ts';
import { keysUnder, type Reading, type Transaction } from './database.ts';

/** `size` is that of the file afterwards. */
export type SizedRevision = Revision & { size: number };

export interface Commit {
  author: Author;
  at: number;
  revisions: SizedRevision[];
  /** The tab that made it, if it is a few keystrokes in one file. */
  typist?: string;
}

/** The files after the first `count` commits. */
export interface Snapshot {
  count: number;
  entries: ReadonlyMap<string, FileEntry>;
}

export const NO_FILES: Snapshot = { count: 0, entries: new Map() };

/** Opening a workspace replays at most this many commits. */
const SNAPSHOT_EVERY = 250;

export function applyRevision(
  entries: Map<string, FileEntry>,
  revision: SizedRevision,
  modified: number,
): void {
  const { path, after, size } = revision;
  if (after) entries.set(path, { path, size, version: after, modified });
  else entries.delete(path);
}

export async function catchUp(transaction: Reading, workspace: string, known: Snapshot): Promise<Snapshot> {
  const from =
    known.count > 0 ? known : ((await transaction.objectStore('snapshots').get([workspace])) ?? known);
  const commits = await transaction.objectStore('commits').getAll(keysUnder([workspace], from.count));
  if (commits.length === 0) return from;
  const entries = new Map(from.entries);
  for (const { revisions, at } of commits) {
    for (const revision of revisions) applyRevision(entries, revision, at);
  }
  return { count: from.count + commits.length, entries };
}

export async function appendCommit(
  transaction: Transaction,
  workspace: string,
  commit: Commit,
  after: Snapshot,
): Promise<void> {
  await transaction.objectStore('commits').add(commit, [workspace, after.count]);
  if (after.count % SNAPSHOT_EVERY === 0) await transaction.objectStore('snapshots').put(after, [workspace]);
}

/** A path that names a file and also a folder of other files, if there is one. */
export function findClash(paths: ReadonlyMap<string, unknown>): string | undefined {
  const folders = new Set(['/']);
  for (const path of paths.keys()) {
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) {
      if (paths.has(folder.slice(0, -1))) return folder.slice(0, -1);
      folders.add(folder);
    }
  }
  return undefined;
}
