import { SCRATCH } from '../../agent/files.ts';
import { folderOf, isSkillFile } from '../../skills/paths.ts';
import { compareText } from '../../skills/text.ts';

/** What each folder holds. The path of a folder ends in a slash. */
export type Folders = ReadonlyMap<string, readonly string[]>;

export interface Row {
  path: string;
  depth: number;
  /** Its place among its siblings, from 1, and their number: a virtual list hides both from screen readers. */
  position: number;
  siblings: number;
}

export const isFolder = (path: string): boolean => path.endsWith('/');

/** A skill's own file leads its folder; then come folders, and then files. */
const rankOf = (path: string): number => (isFolder(path) ? 1 : isSkillFile(path) ? 0 : 2);

let last: { paths: ReadonlyMap<string, unknown>; folders: Folders } | undefined;

/** Saving a file changes no path, so the result keeps its identity and the tree is not built again. */
export function groupByFolder(paths: ReadonlyMap<string, unknown>): Folders {
  const known = last?.paths;
  if (known?.size === paths.size && [...paths.keys()].every((path) => known.has(path))) return last!.folders;

  const folders = new Map<string, string[]>([
    ['/', [SCRATCH]],
    [SCRATCH, []],
  ]);
  const add = (path: string): void => {
    const folder = folderOf(path);
    const siblings = folders.get(folder);
    if (siblings) return void siblings.push(path);
    folders.set(folder, [path]);
    add(folder);
  };
  for (const path of paths.keys()) add(path);
  last = { paths, folders };
  return folders;
}

const sorted = new WeakMap<readonly string[], string[]>();

/** Only folders that are shown are sorted, and each of them once. */
function childrenOf(folders: Folders, folder: string): string[] {
  const paths = folders.get(folder) ?? [];
  if (!sorted.has(paths)) {
    const keyed = paths.map((path) => ({
      path,
      key: rankOf(path) + path.slice(folder.length).toLowerCase().replace(/\/$/, ''),
    }));
    sorted.set(
      paths,
      keyed.sort((a, b) => compareText(a.key, b.key)).map(({ path }) => path),
    );
  }
  return sorted.get(paths)!;
}

/** The top level. Sources come first, since skills are what the tree is for. */
export function topPaths(folders: Folders, sources: readonly string[]): string[] {
  const placeOf = (path: string): number =>
    sources.some((source) => source.startsWith(path)) ? 0 : path === SCRATCH ? 2 : 1;
  return childrenOf(folders, '/').toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** The rows that show, from the top down. */
export function listRows(
  folders: Folders,
  top: readonly string[],
  isOpen: (folder: string) => boolean,
): Row[] {
  const rows: Row[] = [];
  const visit = (paths: readonly string[], depth: number): void =>
    paths.forEach((path, index) => {
      rows.push({ path, depth, position: index + 1, siblings: paths.length });
      if (isFolder(path) && isOpen(path)) visit(childrenOf(folders, path), depth + 1);
    });
  visit(top, 0);
  return rows;
}
