import { entriesAt, type FileChange, type Files } from '../agent/files.ts';
import { resolvePath } from '../skills/paths.ts';

/** Moves a file or folder. It never replaces anything: a file in the way is an error. */
export function planMove(files: Files, from: string, to: string): FileChange[] {
  const [source, target] = [resolvePath(from), resolvePath(to)];
  if (source === target) return [];
  if (target.startsWith(`${source}/`)) throw new Error('A folder cannot be moved into itself.');
  assertFree(files, target);
  const entries = entriesAt(files, source);
  if (entries.length === 0) throw new Error(`${source} no longer exists.`);
  return entries.flatMap(({ path, version }): FileChange[] => [
    { kind: 'delete', path, expect: version },
    { kind: 'link', path: target + path.slice(source.length), version, expect: null },
  ]);
}

export const planDelete = (files: Files, path: string): FileChange[] =>
  entriesAt(files, path).map(({ path, version }) => ({ kind: 'delete', path, expect: version }));

export function planCreate(files: Files, path: string, bytes: Uint8Array): FileChange[] {
  assertFree(files, path);
  return [{ kind: 'write', path, bytes, expect: null }];
}

function assertFree(files: Files, path: string): void {
  if (path === '/') throw new Error('Enter a name.');
  if (entriesAt(files, path).length > 0) throw new Error(`${path} already exists.`);
}
