import type { Author } from '../agent/files.ts';
import type { HistoryEntry } from './store.ts';

/** Bytes that a path once held, and the change that is remembered with them. */
export interface Version {
  path: string;
  version: string;
  change: 'Created' | 'Edited' | 'Moved here' | 'Deleted';
  author: Author;
  at: number;
}

/** A move shows in the history as a delete and a create of the same version, at the same moment. */
const moveKey = (at: number, version: string | undefined): string => `${at} ${version}`;

/** Every version of a file, newest first, back through its renames. `history` is that of all paths. */
export function listVersions(history: readonly HistoryEntry[], path: string): Version[] {
  const leftFrom = new Map(
    history.flatMap((entry) => (entry.after ? [] : [[moveKey(entry.at, entry.before), entry.path]])),
  );
  const versions: Version[] = [];
  /** Each name that the file has had, with the time until which it had it. */
  const names = new Map([[path, Infinity]]);
  for (const { path: name, before, after, author, at } of history) {
    if (at > (names.get(name) ?? -1) || !after) continue;
    const earlierName = before ? undefined : leftFrom.get(moveKey(at, after));
    if (earlierName && !names.has(earlierName)) names.set(earlierName, at);
    versions.push({
      path,
      version: after,
      change: before ? 'Edited' : earlierName ? 'Moved here' : 'Created',
      author,
      at,
    });
  }
  return versions;
}

/** The last version of each file that is gone, newest first. A file that was moved is not gone. */
export function listDeleted(
  history: readonly HistoryEntry[],
  existing: ReadonlyMap<string, unknown>,
): Version[] {
  const arrived = new Set(history.map(({ at, after }) => moveKey(at, after)));
  const deleted = new Map<string, Version>();
  for (const { path, before, after, author, at } of history) {
    if (after || !before || existing.has(path) || deleted.has(path) || arrived.has(moveKey(at, before)))
      continue;
    deleted.set(path, { path, version: before, change: 'Deleted', author, at });
  }
  return [...deleted.values()];
}
