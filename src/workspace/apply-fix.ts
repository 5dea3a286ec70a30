import { readVersion, type FileChange, type Files, type Revision } from '../agent/files.ts';
import { applyLinesFix } from '../skills/line-edits.ts';
import type { Fix } from '../skills/problem.ts';
import { decodeText, encodeText } from '../skills/text.ts';
import { planCreate, planMove } from './file-changes.ts';

/** Carries out the fix for a problem in the file at `path`. `undoChanges` takes the result back. */
export const applyFix = async (files: Files, path: string, fix: Fix): Promise<Revision[]> =>
  files.commit(await planFix(files, path, fix), 'user');

export async function planFix(files: Files, path: string, fix: Fix): Promise<FileChange[]> {
  if (fix.kind === 'rename') return planMove(files, fix.from, fix.to);
  if (fix.kind === 'create-file') return planCreate(files, fix.path, encodeText(fix.text));
  const entry = files.entries.get(path);
  if (!entry) throw new Error(`${path} no longer exists.`);
  const text = applyLinesFix(decodeText(await readVersion(files, entry.version)), fix);
  return [{ kind: 'write', path, bytes: encodeText(text), expect: entry.version }];
}
