import type { FileChange, FileEntry } from '../../agent/files.ts';
import { isWithin } from '../../agent/reach.ts';
import { baseName, folderOf, resolvePath } from '../../skills/paths.ts';
import { LIMITS } from './limits.ts';
import type { Delta, Listing } from './protocol.ts';

type Entries = ReadonlyMap<string, FileEntry>;

/** A workspace has only files, so this one, which scripts never see, keeps an empty folder for the next command. */
export const FOLDER_MARKER = '.empty-folder';
const SYSTEM_PATH = /^\/(bin|dev|proc|usr)\//;

const isMarker = ({ path, size }: FileEntry): boolean => size === 0 && baseName(path) === FOLDER_MARKER;

export function listFiles(entries: Entries): { listing: Listing; emptyFolders: string[] } {
  const listing: Listing = { paths: [], sizes: [], modified: [] };
  const emptyFolders: string[] = [];
  for (const entry of entries.values()) {
    if (isMarker(entry)) {
      emptyFolders.push(folderOf(entry.path));
      continue;
    }
    listing.paths.push(entry.path);
    listing.sizes.push(entry.size);
    listing.modified.push(entry.modified);
  }
  return { listing, emptyFolders };
}

/**
 * What to commit for a command that started from `entries`, and the files that it wrote out of reach.
 * The delta comes from the sandbox, so nothing in it is believed.
 */
export function planChanges(
  delta: Delta,
  entries: Entries,
  reach: readonly string[],
): { changes: FileChange[]; discarded: string[] } {
  const newBytes = delta.written.flatMap(({ content }) =>
    typeof content === 'string' ? [] : [content.length],
  );
  if (newBytes.length > LIMITS.newFiles || newBytes.reduce((a, b) => a + b, 0) > LIMITS.writtenBytes) {
    throw new Error('The command wrote more than the limit.');
  }
  // A source of `/` does not make the shell's own folders part of the workspace.
  const belowRoot = reach.filter((folder) => folder !== '/');
  const reachable = (path: string): boolean =>
    path === resolvePath(path) &&
    isWithin(SYSTEM_PATH.test(path) || path.startsWith('/tmp/') ? belowRoot : reach, path);
  const at = (path: string): { path: string; expect: string | null } => ({
    path,
    expect: entries.get(path)?.version ?? null,
  });
  const markers = new Set(
    delta.emptyFolders.filter((folder) => !reach.includes(folder)).map((folder) => folder + FOLDER_MARKER),
  );
  const changes = new Map<string, FileChange>();
  const discarded: string[] = [];

  const staleMarkers = [...entries.values()].filter((entry) => isMarker(entry) && !markers.has(entry.path));
  for (const path of [...delta.removed, ...staleMarkers.map((entry) => entry.path)]) {
    if (entries.has(path) && reachable(path)) changes.set(path, { kind: 'delete', ...at(path) });
  }
  for (const path of markers) {
    if (baseName(path) !== FOLDER_MARKER || entries.has(path) || !reachable(path)) continue;
    changes.set(path, { kind: 'write', bytes: new Uint8Array(), ...at(path) });
  }
  for (const { path, content } of delta.written) {
    if (!reachable(path)) {
      if (!SYSTEM_PATH.test(path)) discarded.push(path);
    } else if (typeof content === 'string') {
      const version = entries.get(content)?.version;
      if (version) changes.set(path, { kind: 'link', version, ...at(path) });
    } else {
      changes.set(path, { kind: 'write', bytes: content.slice(), ...at(path) });
    }
  }
  return { changes: [...changes.values()], discarded };
}
