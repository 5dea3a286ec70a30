import { Zip, ZipDeflate } from 'fflate';
import { readInBatches, type FileEntry, type Files } from '../../agent/files.ts';
import { encodeText, plural } from '../../skills/text.ts';
import { MAX_FILES } from '../archive-format.ts';
import { pacer } from '../../agent/pace.ts';
import type { CommitOptions } from '../store.ts';

/** Files by path, each with its leading slash. */
export type Contents = Map<string, Uint8Array>;

const CHUNK_BYTES = 256 * 1024;
const UNIX = 3;
const FASTEST = 1;
/** fflate sets this flag only in a file's own header. Strict readers want it in the directory too. */
const SIZES_FOLLOW_DATA = 4;

export async function readContents(files: Files, entries: readonly FileEntry[]): Promise<Contents> {
  const contents: Contents = new Map();
  for await (const batch of readInBatches(files, entries)) {
    for (const { path, bytes } of batch) contents.set(path, bytes);
  }
  return contents;
}

export async function writeZip(
  contents: Contents,
  { comment = '', signal, onProgress }: CommitOptions & { comment?: string } = {},
): Promise<Blob> {
  if (contents.size > MAX_FILES) throw new Error(`An export holds at most ${plural(MAX_FILES, 'file')}.`);
  const parts: Uint8Array[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part);
  });
  const pace = pacer(signal);
  let done = 0;
  for (const [path, bytes] of contents) {
    if (/(^\/|\\)\.\.\\|\/\.\.\\|\\\.\.(\/|$)|^\/(\\|[a-z]:)/i.test(path)) {
      throw new Error(`Rename ${path} first: on Windows, that name would unpack outside its folder.`);
    }
    const file = new ZipDeflate(path.slice(1), { level: FASTEST });
    // A workspace keeps no file modes, so whatever starts with `#!` is made executable.
    const mode = bytes[0] === 0x23 && bytes[1] === 0x21 ? 0o100755 : 0o100644;
    zip.add(Object.assign(file, { os: UNIX, attrs: mode << 16, flag: SIZES_FOLLOW_DATA }));
    for (let start = 0; start === 0 || start < bytes.length; start += CHUNK_BYTES) {
      await pace();
      file.push(bytes.subarray(start, start + CHUNK_BYTES), start + CHUNK_BYTES >= bytes.length);
    }
    onProgress?.(++done, contents.size);
  }
  zip.end();

  // A zip ends with the length of its comment and then the comment, which fflate has no option for.
  const [end, commentBytes] = [parts.at(-1)!, encodeText(comment)];
  new DataView(end.buffer, end.byteOffset).setUint16(end.length - 2, commentBytes.length, true);
  return new Blob([...parts, commentBytes] as BlobPart[], { type: 'application/zip' });
}
