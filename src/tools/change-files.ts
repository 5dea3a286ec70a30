import { entriesAt, readVersion } from '../agent/files.ts';
import { lineEndOf } from '../skills/line-edits.ts';
import { resolvePath } from '../skills/paths.ts';
import { decodeText, encodeText, looksBinary, plural } from '../skills/text.ts';
import { defineTool, STRING } from './define.ts';
import { requireFile } from './read-file.ts';

export const writeFile = defineTool<{ file_path: string; content: string }>(
  'write_file',
  'Create or replace a file.',
  { required: { file_path: STRING, content: STRING } },
  async ({ file_path, content }, { files }) => {
    const path = resolvePath(file_path);
    const revisions = await files.commit([{ kind: 'write', path, bytes: encodeText(content) }], 'agent');
    return { text: `Wrote ${path}.`, revisions };
  },
);

export const editFile = defineTool<{
  file_path: string;
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}>(
  'edit_file',
  'Replace exact text in a file. It must occur once, unless `replace_all` is set.',
  {
    required: { file_path: STRING, old_string: { ...STRING, minLength: 1 }, new_string: STRING },
    optional: { replace_all: { type: 'boolean' } },
  },
  async ({ file_path, old_string, new_string, replace_all }, { files }) => {
    const { path, version } = requireFile(files, file_path);
    const content = decodeText(await readVersion(files, version));
    if (looksBinary(content)) throw new Error(`${path} is a binary file.`);
    // The model reads every file with plain line breaks, so its text takes on the file's own.
    const asInFile = (text: string): string => text.replace(/\r?\n/g, lineEndOf(content));
    const pieces = content.split(asInFile(old_string));
    const count = pieces.length - 1;
    if (count === 0) throw new Error(`That text is not in ${path}.`);
    if (count > 1 && !replace_all)
      throw new Error(`That text occurs ${count} times. Give more of it, or set replace_all.`);
    const bytes = encodeText(pieces.join(asInFile(new_string)));
    const revisions = await files.commit([{ kind: 'write', path, bytes, expect: version }], 'agent');
    return { text: `Made ${plural(count, 'replacement')} in ${path}.`, revisions };
  },
);

export const deleteFile = defineTool<{ file_path: string }>(
  'delete',
  'Delete a file, or a folder with everything in it.',
  { required: { file_path: STRING } },
  async ({ file_path }, { files }) => {
    const entries = entriesAt(files, resolvePath(file_path));
    if (entries.length === 0) throw new Error(`There is nothing at ${file_path}.`);
    const revisions = await files.commit(
      entries.map(({ path }) => ({ kind: 'delete', path })),
      'agent',
    );
    return { text: `Deleted ${plural(entries.length, 'file')}.`, revisions };
  },
);
