import { decodeText } from '../skills/text.ts';

export const SCRATCH = '/scratch/';

const BATCH_BYTES = 1_000_000;
/** What handling a file costs whatever its size, as bytes. */
const FILE_OVERHEAD = 4000;

export interface FileEntry {
  path: string;
  size: number;
  /** Names these bytes for good. A write makes a new version; a move keeps it. */
  version: string;
  modified: number;
}

export type FileChange = {
  path: string;
  /** The version that the writer last saw, or `null` for none. If the file has moved on, nothing is committed. */
  expect?: string | null;
} & (
  | { kind: 'write'; bytes: Uint8Array }
  | { kind: 'delete' }
  /** Points the path at bytes that are already stored: a restore, or half of a move. */
  | { kind: 'link'; version: string }
);

export type Author = 'user' | 'agent' | 'import';

/** What a commit did to one path. A missing version means that there was, or is, no file. */
export interface Revision {
  path: string;
  before?: string;
  after?: string;
}

/** Folders are implied by the paths of files. */
export interface Files {
  /** Every file, by path. A commit replaces the map, so its identity says whether anything changed. */
  readonly entries: ReadonlyMap<string, FileEntry>;
  /** The bytes of current or earlier versions, in the order asked for. Rejects if one is unknown. */
  readVersions(versions: readonly string[]): Promise<Uint8Array[]>;
  /** All or nothing. It resolves once the changes are durable and show in `entries`. */
  commit(changes: readonly FileChange[], author: Author): Promise<Revision[]>;
}

/** A commit was refused because a file is no longer at the version that its writer expected. */
export class ConflictError extends Error {
  constructor(readonly path: string) {
    super(`${path} was changed elsewhere.`);
  }
}

export async function readVersion(files: Files, version: string): Promise<Uint8Array> {
  const [bytes] = await files.readVersions([version]);
  return bytes!;
}

/** Reads many files a batch at a time, which bounds both the memory in use and the time between chances to paint. */
export async function* readInBatches(
  files: Pick<Files, 'readVersions'>,
  entries: readonly FileEntry[],
): AsyncGenerator<(FileEntry & { bytes: Uint8Array })[]> {
  for (let next = 0; next < entries.length;) {
    const first = next;
    for (let size = 0; next < entries.length && size < BATCH_BYTES;)
      size += entries[next++]!.size + FILE_OVERHEAD;
    const batch = entries.slice(first, next);
    const contents = await files.readVersions(batch.map(({ version }) => version));
    yield batch.map((entry, index) => ({ ...entry, bytes: contents[index]! }));
  }
}

export async function readText(files: Files, path: string): Promise<string | undefined> {
  const entry = files.entries.get(path);
  return entry && decodeText(await readVersion(files, entry.version));
}

/** The file at `path`, or every file below it if it is a folder. */
export function entriesAt(files: Files, path: string): FileEntry[] {
  const file = files.entries.get(path);
  if (file) return [file];
  const folder = path.endsWith('/') ? path : `${path}/`;
  return [...files.entries.values()].filter((entry) => entry.path.startsWith(folder));
}

/** The changes that take back `revisions`, provided that nothing has touched those files since. */
export const undoChanges = (revisions: readonly Revision[]): FileChange[] =>
  revisions.map(({ path, before, after }) => ({
    path,
    expect: after ?? null,
    ...(before ? { kind: 'link', version: before } : { kind: 'delete' }),
  }));
