import { readVersion, type FileEntry, type Files } from '../agent/files.ts';
import type { ToolOutput } from '../agent/tool.ts';
import { resolvePath } from '../skills/paths.ts';
import { decodeText, looksBinary, splitLines } from '../skills/text.ts';
import { defineTool, STRING } from './define.ts';
import { MAX_MEDIA_BYTES, MEDIA_TYPES, toMedia } from './media.ts';

export const READ_LINES = 1000;
const READ_CHARS = 200_000;

export function requireFile(files: Files, path: string): FileEntry {
  const entry = files.entries.get(resolvePath(path));
  if (!entry) throw new Error(`There is no file at ${path}.`);
  return entry;
}

async function readMedia({ path, version, size }: FileEntry, bytes: Uint8Array): Promise<ToolOutput> {
  if (size > MAX_MEDIA_BYTES) throw new Error(`${path} is too large to show: the limit is 3.75 MB.`);
  const media = await toMedia(bytes);
  if (!media) throw new Error(`${path} is not the image or PDF that its name says.`);
  const read = { path, version, firstLine: 1, lastLine: 0, totalLines: 0 };
  return { text: `${path} (${media.mediaType})`, media, read };
}

export const readFile = defineTool<{ file_path: string; offset?: number; limit?: number }>(
  'read_file',
  `Read a text file, image or PDF. Skips \`offset\` lines, then returns up to \`limit\` (default ${READ_LINES}).`,
  {
    required: { file_path: STRING },
    optional: { offset: { type: 'integer', minimum: 0 }, limit: { type: 'integer', minimum: 1 } },
  },
  async ({ file_path, offset = 0, limit = READ_LINES }, { files }) => {
    const entry = requireFile(files, file_path);
    const { path, version } = entry;
    const bytes = await readVersion(files, version);
    if (MEDIA_TYPES.has(path.slice(path.lastIndexOf('.') + 1).toLowerCase())) return readMedia(entry, bytes);
    const content = decodeText(bytes);
    if (looksBinary(content)) throw new Error(`${path} is a binary file. A script can use it.`);

    const lines = splitLines(content);
    if (offset > 0 && offset >= lines.length) throw new Error(`${path} has only ${lines.length} lines.`);
    let chars = 0;
    const shown = lines
      .slice(offset, offset + limit)
      .filter((line, index) => (chars += line.length + 1) <= READ_CHARS || index === 0);
    const lastLine = offset + shown.length;
    const more =
      lastLine < lines.length
        ? `\n[Lines ${offset + 1}-${lastLine} of ${lines.length}. For more, use offset ${lastLine}.]`
        : '';
    return {
      text: shown.join('\n') + more,
      read: { path, version, firstLine: offset + 1, lastLine, totalLines: lines.length },
    };
  },
);
