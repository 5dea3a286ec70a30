import type { Files } from '../agent/files.ts';
import { decodeText, looksBinary, splitLines } from '../skills/text.ts';

const MAX_SEARCHED_BYTES = 5_000_000;
const BATCH_BYTES = 500_000;
const HITS_PER_FILE = 5;

export interface TextHit {
  path: string;
  line: number;
  /** The match, with what stands before and after it on its line. */
  parts: [before: string, match: string, after: string];
}

/** Finds literal text in any letter case, a batch of files at a time, so that the caller can show hits or stop. */
export async function* searchFiles(files: Files, query: string): AsyncGenerator<TextHit[]> {
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'iu');
  const entries = [...files.entries.values()].filter(({ size }) => size <= MAX_SEARCHED_BYTES);
  for (let next = 0; next < entries.length;) {
    const first = next;
    for (let bytes = 0; next < entries.length && bytes < BATCH_BYTES;) bytes += entries[next++]!.size + 1000;
    const batch = entries.slice(first, next);
    const contents = await files.readVersions(batch.map(({ version }) => version));
    yield batch.flatMap(({ path }, index) => hitsIn(path, decodeText(contents[index]!), pattern));
  }
}

function hitsIn(path: string, text: string, pattern: RegExp): TextHit[] {
  const hits: TextHit[] = [];
  if (!pattern.test(text) || looksBinary(text)) return hits;
  for (const [index, line] of splitLines(text).entries()) {
    const match = pattern.exec(line);
    if (!match) continue;
    const [start, end] = [match.index, match.index + match[0].length];
    const before = start > 30 ? `…${line.slice(start - 30, start)}` : line.slice(0, start).trimStart();
    hits.push({ path, line: index + 1, parts: [before, match[0], line.slice(end, end + 120)] });
    if (hits.length === HITS_PER_FILE) break;
  }
  return hits;
}
