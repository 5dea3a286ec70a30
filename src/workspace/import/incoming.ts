import pLimit from 'p-limit';
import { plural } from '../../skills/text.ts';
import { MAX_FILES } from '../archive-format.ts';
import { pacer } from '../../agent/pace.ts';
import type { CommitOptions } from '../store.ts';

/** A file on its way in. Its bytes are fetched or unpacked only when they are asked for. */
export interface IncomingFile {
  /** From the root of what was handed over, with a leading slash. */
  path: string;
  size: number;
  read(signal?: AbortSignal): Promise<Uint8Array>;
}

/** What a picker, a drop, a paste or a URL brought. */
export interface Incoming {
  name: string;
  files: IncomingFile[];
  /** What was left out or looks odd, as sentences. */
  notes: string[];
  /** A workspace archive, which opens without a preview. */
  isWorkspace?: boolean;
}

export const MAX_MEGABYTES = 500;
const MAX_PATH_LENGTH = 1024;
const READS_AT_ONCE = 12;

export function checkLimits(count: number, bytes: number): void {
  const refuse = (limit: string): never => {
    throw new Error(
      `This holds more than ${limit}, which is the most that one import takes. Import a part of it.`,
    );
  };
  if (count > MAX_FILES) refuse(plural(MAX_FILES, 'file'));
  if (bytes > MAX_MEGABYTES * 2 ** 20) refuse(`${MAX_MEGABYTES} MB`);
}

export function checkPath(path: string): void {
  if (path.length <= MAX_PATH_LENGTH) return;
  throw new Error(`The path ${path.slice(0, 60)}… is longer than ${plural(MAX_PATH_LENGTH, 'character')}.`);
}

export const totalSize = (files: readonly { size: number }[]): number =>
  files.reduce((sum, { size }) => sum + size, 0);

/** What an operating system or git leaves in a folder. */
export const isLitter = (path: string): boolean =>
  /\/(__MACOSX|\.git)(\/|$)|\/(\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)$/i.test(path);

export const linkNotes = (count: number): string[] =>
  count > 0 ? [`Left out ${plural(count, 'symbolic link')}.`] : [];

/** The bytes of `files`, in order. The first failure stops the rest. */
export async function readAll(
  files: readonly IncomingFile[],
  { signal, onProgress }: CommitOptions = {},
): Promise<Uint8Array[]> {
  checkLimits(files.length, totalSize(files));
  const limit = pLimit(READS_AT_ONCE);
  const pace = pacer(signal);
  let done = 0;
  try {
    return await limit.map(files, async (file) => {
      await pace();
      const bytes = await file.read(signal);
      onProgress?.(++done, files.length);
      return bytes;
    });
  } finally {
    limit.clearQueue();
  }
}
