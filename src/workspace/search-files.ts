import { readInBatches, type Files } from '../agent/files.ts';
import { decodeText, escapeRegExp, looksBinary, splitLines } from '../skills/text.ts';

const MAX_SEARCHED_BYTES = 5_000_000;
const HITS_PER_FILE = 5;

export interface TextHit {
  path: string;
  line: number;
  /** The match, with what stands before and after it on its line. */
  parts: [before: string, match: string, after: string];
}

/** Finds literal text in any letter case, a batch of files at a time, so that the caller can show hits or stop. */
export async function* searchFiles(files: Files, query: string): AsyncGenerator<TextHit[]> {
  const pattern = new RegExp(escapeRegExp(query), 'iu');
  const entries = [...files.entries.values()].filter(({ size }) => size <= MAX_SEARCHED_BYTES);
  for await (const batch of readInBatches(files, entries)) {
    yield batch.flatMap(({ path, bytes }) => hitsIn(path, decodeText(bytes), pattern));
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
