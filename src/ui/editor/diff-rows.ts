import { diffWordsWithSpace, structuredPatch } from 'diff';

const TIMEOUT_MS = 200;

export interface DiffRow {
  kind: 'same' | 'added' | 'removed' | 'gap';
  /** In the later text or, for a removed line, in the earlier one. */
  line?: number;
  parts: { text: string; isChanged?: boolean }[];
}

/** The changed lines with some context, or nothing if the texts are too far apart to compare quickly. */
export function diffRows(before: string, after: string): DiffRow[] | undefined {
  const options = { context: 3, stripTrailingCr: true, timeout: TIMEOUT_MS };
  const patch = structuredPatch('', '', before, after, '', '', options);
  const rows = patch?.hunks.flatMap(({ oldStart, newStart, lines }, index) => {
    let [earlier, later] = [oldStart, newStart];
    const hunk = lines
      .filter((line) => !line.startsWith('\\'))
      .map((line): DiffRow => {
        const parts = [{ text: line.slice(1) }];
        if (line.startsWith('-')) return { kind: 'removed', line: earlier++, parts };
        if (line.startsWith('+')) return { kind: 'added', line: later++, parts };
        earlier++;
        return { kind: 'same', line: later++, parts };
      });
    return index > 0 ? [{ kind: 'gap', parts: [] } satisfies DiffRow, ...hunk] : hunk;
  });
  if (rows) markWords(rows);
  return rows;
}

/** Where one line replaces one line, shows which words changed: a description is a single long line. */
function markWords(rows: readonly DiffRow[]): void {
  for (const [index, removed] of rows.entries()) {
    const added = rows[index + 1];
    if (removed.kind !== 'removed' || added?.kind !== 'added' || rows[index - 1]?.kind === 'removed')
      continue;
    const words = diffWordsWithSpace(removed.parts[0]!.text, added.parts[0]!.text, { maxEditLength: 100 });
    if (!words) continue;
    removed.parts = words
      .filter((word) => !word.added)
      .map((word) => ({ text: word.value, isChanged: word.removed }));
    added.parts = words
      .filter((word) => !word.removed)
      .map((word) => ({ text: word.value, isChanged: word.added }));
  }
}
