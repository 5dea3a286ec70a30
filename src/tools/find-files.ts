import { entriesAt, readInBatches, type FileEntry, type Files } from '../agent/files.ts';
import { compileGlob } from '../agent/glob.ts';
import type { ToolOutput } from '../agent/tool.ts';
import { asFolder, baseName, resolvePath } from '../skills/paths.ts';
import { compareText, decodeText, looksBinary, splitLines } from '../skills/text.ts';
import { defineTool, STRING } from './define.ts';

const MAX_RESULTS = 500;
const MAX_LINE_CHARS = 400;

function listing(lines: string[], nothing: string): ToolOutput {
  const more =
    lines.length > MAX_RESULTS ? [`[Only the first ${MAX_RESULTS} are shown. Narrow the search.]`] : [];
  return { text: [...lines.slice(0, MAX_RESULTS), ...more].join('\n') || nothing };
}

async function findFiles(files: Files, path: string, pattern?: string, byName = false): Promise<FileEntry[]> {
  const root = resolvePath(path);
  const entries = entriesAt(files, root).sort((a, b) => compareText(a.path, b.path));
  if (!pattern) return entries;
  const matches = await compileGlob(pattern);
  const start = pattern.startsWith('/') ? 0 : asFolder(root).length;
  return entries.filter((entry) => matches(byName ? baseName(entry.path) : entry.path.slice(start)));
}

export const ls = defineTool<{ path?: string }>(
  'ls',
  'List a folder.',
  { required: {}, optional: { path: STRING } },
  async ({ path = '/' }, { files, reach }) => {
    const folder = asFolder(resolvePath(path));
    const paths = (await findFiles(files, path)).map((entry) => entry.path);
    const below = [...paths, ...reach.filter((root) => root.startsWith(folder))];
    if (below.length === 0) throw new Error(`There is nothing at ${path}.`);
    const children = below.map((child) => child.slice(0, child.indexOf('/', folder.length) + 1 || undefined));
    return listing(
      [...new Set(children)].filter((child) => child !== folder),
      'The folder is empty.',
    );
  },
);

export const glob = defineTool<{ pattern: string; path?: string }>(
  'glob',
  'Find files below `path` by a glob such as **/*.md.',
  { required: { pattern: { ...STRING, minLength: 1 } }, optional: { path: STRING } },
  async ({ pattern, path = '/' }, { files }) =>
    listing(
      (await findFiles(files, path, pattern)).map((entry) => entry.path),
      'No files match.',
    ),
);

export const grep = defineTool<{ pattern: string; path?: string; glob?: string }>(
  'grep',
  'Find lines that hold literal text (not a regular expression), in files below `path` that match `glob`.',
  { required: { pattern: { ...STRING, minLength: 1 } }, optional: { path: STRING, glob: STRING } },
  async ({ pattern, path = '/', glob }, { files, signal }) => {
    const entries = await findFiles(files, path, glob, !glob?.includes('/'));
    const found: string[] = [];
    for await (const batch of readInBatches(files, entries)) {
      signal.throwIfAborted();
      for (const { path, bytes } of batch) {
        const text = decodeText(bytes);
        if (!text.includes(pattern) || looksBinary(text)) continue;
        for (const [row, line] of splitLines(text).entries()) {
          if (line.includes(pattern)) found.push(`${path}:${row + 1}: ${line.slice(0, MAX_LINE_CHARS)}`);
        }
      }
      if (found.length > MAX_RESULTS) break;
    }
    return listing(found, 'No lines match.');
  },
);
