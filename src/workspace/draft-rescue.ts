// A closing tab cannot wait for IndexedDB. It leaves unsaved typing in localStorage, which is
// synchronous, and the next visit puts that into the file.
import * as v from 'valibot';
import type { Files } from '../agent/files.ts';
import { encodeEdited } from '../skills/encoding.ts';
import { loadBase, type Draft } from './draft.ts';

const Note = v.object({
  format: v.literal(1),
  path: v.string(),
  text: v.string(),
  version: v.nullable(v.string()),
  saving: v.optional(v.string()),
});

export const noteOf = ({ path, text, base, saving }: Draft): string =>
  JSON.stringify({ format: 1, path, text, version: base.version, saving } satisfies v.InferInput<
    typeof Note
  >);

/** Stores a note's text. If the file has moved on meanwhile, that goes into a copy, whose path is returned. */
export async function rescueDraft(files: Files, json: string): Promise<string | undefined> {
  const note = v.parse(Note, JSON.parse(json));
  const base = await loadBase(files, note.path);
  if (base.text === note.text) return undefined;
  const bytes = encodeEdited(note.text, base.bytes);
  if (base.version === note.version || (base.version && base.text === note.saving)) {
    await files.commit([{ kind: 'write', path: note.path, bytes, expect: base.version }], 'user');
    return undefined;
  }
  // The copy has another extension, so that it is never taken for a skill or a tool.
  let path = `${note.path}.unsaved.txt`;
  for (let count = 2; files.entries.has(path); count++) path = `${note.path}.unsaved-${count}.txt`;
  await files.commit([{ kind: 'write', path, bytes, expect: null }], 'user');
  return path;
}
