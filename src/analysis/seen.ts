import type { ThreadEvent } from '../agent/events.ts';
import { readText, type Files } from '../agent/files.ts';
import type { ThreadState } from '../agent/thread-state.ts';
import { pinnedInstructions } from '../agent/wording.ts';
import { instructionsOf } from '../skills/parse.ts';
import { splitLines } from '../skills/text.ts';

interface History {
  events: readonly ThreadEvent[];
  state: ThreadState;
}

export interface Seen {
  /** Each line of the file as it then was, or nothing for lines that no read covered. */
  lines: (string | undefined)[];
  /** True for instructions that were pinned or given up front, which come without their frontmatter. */
  bodyOnly: boolean;
}

/** What the model was shown of the last version of a file that it saw, taken from the events alone. */
export function seenLines({ events, state }: History, path: string): Seen | undefined {
  const given = state.upFront?.get(path);
  let seen: Seen | undefined = given === undefined ? undefined : { lines: splitLines(given), bodyOnly: true };
  let version: string | undefined;
  for (const event of events) {
    if (event.type === 'pin' && event.read.path === path) {
      seen = { lines: splitLines(pinnedInstructions(event.text)), bodyOnly: true };
    } else if (event.type === 'tool-end' && event.output.read?.path === path) {
      const { read, text } = event.output;
      if (!seen || seen.bodyOnly || version !== read.version) {
        seen = { lines: Array.from({ length: read.totalLines }), bodyOnly: false };
      }
      version = read.version;
      const shown = text.split('\n');
      for (let line = read.firstLine; line <= read.lastLine; line++)
        seen.lines[line - 1] = shown[line - read.firstLine];
    }
  }
  return seen;
}

/** The `SKILL.md` files whose instructions in the thread are no longer what the file says. */
export async function findOutdated(history: History, files: Files): Promise<string[]> {
  const outdated: string[] = [];
  for (const [path, { read }] of history.state.active) {
    if (files.entries.get(path)?.version === read.version) continue;
    const text = await readText(files, path);
    const { lines, bodyOnly } = seenLines(history, path)!;
    const now = text === undefined ? [] : splitLines(bodyOnly ? (instructionsOf(path, text) ?? '') : text);
    if (now.length !== lines.length || lines.some((line, row) => line !== undefined && line !== now[row]))
      outdated.push(path);
  }
  return outdated;
}
