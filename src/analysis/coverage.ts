import { diffArrays } from 'diff';
import { parseSkill } from '../skills/parse.ts';
import { splitLines } from '../skills/text.ts';
import { skillAt } from '../agent/thread-state.ts';
import { seenLines } from './seen.ts';
import type { ThreadView } from './thread-view.ts';

export const LINE_MARKS = {
  catalog: 'in the catalog',
  read: 'read',
  beyond: 'beyond the read limit',
  unopened: 'never opened',
  edited: 'edited since',
};
export type LineMark = keyof typeof LINE_MARKS;

const DIFF_TIME_LIMIT_MS = 30;

/** What the model has seen of each line of `text`, which is the file at `path` as it is now. */
export function markLines(view: ThreadView, path: string, text: string): LineMark[] {
  const lines = splitLines(text);
  const seen = seenLines(view, path);
  const skill = parseSkill(path, text).value;
  const marks = lines.map((): LineMark => 'unopened');

  if (seen) {
    const first = seen.bodyOnly ? (skill?.lines.body ?? 1) - 1 : 0;
    const shown = seen.lines.filter((line) => line !== undefined);
    const changes = diffArrays(shown, lines.slice(first), { timeout: DIFF_TIME_LIMIT_MS }) ?? [];
    // The positions among the shown lines at which something was skipped.
    const gaps = new Set<number>();
    seen.lines.reduce((count, line) => (line === undefined ? (gaps.add(count), count) : count + 1), 0);
    marks.fill('edited', first);
    let [row, passed] = [first, 0];
    for (const { added, removed, value } of changes) {
      const blankEdge = seen.bodyOnly && value.every((line) => !line.trim());
      if (!removed)
        marks.fill(
          added && !blankEdge ? (gaps.has(passed) ? 'beyond' : 'edited') : 'read',
          row,
          (row += value.length),
        );
      if (!added) passed += value.length;
    }
  }

  const listed = skillAt(view.state.catalog, path);
  if (listed && skill && !listed.hidden) {
    for (const key of ['name', 'description'] as const) {
      const mark = listed[key] === skill[key] ? 'catalog' : 'edited';
      let row = skill.lines[key] - 1;
      if (!lines[row]?.toLowerCase().includes(key)) continue;
      do marks[row++] = mark;
      while (row < skill.lines.body - 2 && /^(\s|$)/.test(lines[row] ?? 'end'));
    }
  }
  return marks;
}
