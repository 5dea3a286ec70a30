import {
  ERR_UNSAFE_FILENAME,
  Uint8ArrayReader,
  ZipReader,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import CRC32 from 'crc-32';
import { inflateSync } from 'fflate';
import { AGENT_FILE } from '../../agent/settings.ts';
import { resolvePath } from '../../skills/paths.ts';
import { decodeText, messageOf, plural } from '../../skills/text.ts';
import { ARCHIVE_VERSION, archiveVersionOf, MAX_FILES } from '../archive-format.ts';
import { pacer } from '../../agent/pace.ts';
import { checkLimits, checkPath, isLitter, linkNotes, type Incoming, type IncomingFile } from './incoming.ts';

const ARCHIVE_ENDING = /\.(zip|skill)$/i;
const SMALL_FILE_BYTES = 256 * 1024;
const STORED = 0;
const scratch = new Uint8Array(SMALL_FILE_BYTES + 1);
/** Leaves room for the entries of folders, and for the twin that Finder adds to each file. */
const MAX_ENTRIES = MAX_FILES * 3;

export const isArchive = (name: string): boolean => ARCHIVE_ENDING.test(name);

/** Lists a zip, and refuses a bad one, from its directory alone. Nothing is unpacked yet. */
export async function fromZip(zip: File, signal?: AbortSignal): Promise<Incoming> {
  checkLimits(0, zip.size * 0.9); // Headers make a zip of incompressible files larger than they are.
  const bytes = new Uint8Array(await zip.arrayBuffer());
  const { entries, comment } = await readDirectory(bytes, zip.name, signal);
  const version = archiveVersionOf(comment) ?? 0;
  if (version > ARCHIVE_VERSION) {
    throw new Error(`${zip.name} was exported by a newer Skillscope. Reload the page to get it.`);
  }

  const files = new Map<string, IncomingFile>();
  let [links, garbled, size] = [0, 0, 0];
  for (const entry of entries) {
    // Windows tools write backslashes. In an archive of our own, every name and file is meant.
    const name = version ? entry.filename : entry.filename.replaceAll('\\', '/');
    checkPath(name);
    const path = resolvePath(name);
    if (name.endsWith('/') || (!version && isLitter(path))) continue;
    if (entry.symlink) {
      links += 1;
      continue;
    }
    if (entry.encrypted) throw new Error(`${zip.name} has a password. Unpack it, and import the folder.`);
    if (files.has(path)) throw new Error(`${zip.name} holds two files named ${name}.`);
    if (!entry.filenameUTF8 && /[^ -~]/.test(name)) garbled += 1;
    size += entry.uncompressedSize;
    files.set(path, { path, size: entry.uncompressedSize, read: (signal) => unpack(bytes, entry, signal) });
    checkLimits(files.size, size);
  }

  const notes = linkNotes(links);
  if (garbled > 0) {
    notes.push(
      `${plural(garbled, 'name')} not in UTF-8 may look garbled. If so, unpack the zip and import the folder.`,
    );
  }
  return {
    name: zip.name.replace(ARCHIVE_ENDING, ''),
    files: [...files.values()],
    notes,
    isWorkspace: version > 0 || files.has(AGENT_FILE),
  };
}

async function readDirectory(
  bytes: Uint8Array,
  name: string,
  signal?: AbortSignal,
): Promise<{ entries: FileEntry[]; comment: string }> {
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkCrc32: true });
  const pace = pacer(signal);
  const entries: FileEntry[] = [];
  let count = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      await pace();
      if (++count > MAX_ENTRIES) break;
      if (!entry.directory) entries.push(entry);
    }
  } catch (cause) {
    signal?.throwIfAborted();
    const { filename } = cause as { filename?: string };
    const fault =
      messageOf(cause) === ERR_UNSAFE_FILENAME
        ? `was refused: the path ${filename} leads outside the archive`
        : 'is not a zip archive, or is damaged';
    throw new Error(`${name} ${fault}.`, { cause });
  }
  if (count > MAX_ENTRIES) checkLimits(count, 0);
  return { entries, comment: decodeText(reader.comment) };
}

/** Both ways stop at the size that the directory states, so the limits hold for an archive that lies. */
async function unpack(archive: Uint8Array, entry: FileEntry, signal?: AbortSignal): Promise<Uint8Array> {
  try {
    return unpackSmall(archive, entry) ?? new Uint8Array(await entry.arrayBuffer({ signal }));
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error(`${entry.filename} cannot be unpacked: ${messageOf(cause).toLowerCase()}.`, { cause });
  }
}

/**
 * zip.js spends over a millisecond on the streams of each file, ten times what a small one takes to
 * inflate. Whatever does not match its checksum here is left to zip.js, to read or to explain.
 */
function unpackSmall(archive: Uint8Array, entry: FileEntry): Uint8Array | undefined {
  const { offset, compressedSize, uncompressedSize: size } = entry;
  if (Math.max(size, compressedSize) > SMALL_FILE_BYTES) return undefined;
  try {
    // The data follows a 30-byte header that ends with the lengths of the name and the extra field.
    const header = new DataView(archive.buffer, offset, 30);
    const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
    const data = archive.subarray(start, start + compressedSize);
    // The spare byte shows when there is more than was stated.
    const bytes =
      entry.compressionMethod === STORED ? data : inflateSync(data, { out: scratch.subarray(0, size + 1) });
    return bytes.length === size && CRC32.buf(bytes) >>> 0 === entry.crc32 ? bytes.slice() : undefined;
  } catch {
    return undefined;
  }
}
