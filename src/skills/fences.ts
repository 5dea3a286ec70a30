import { failure, replaceLines, type Fix, type Parsed, type Problem } from './problem.ts';

/** Three hyphens, or what an indent or a word processor made of them. */
const FENCE = /^[ \t\u00a0]*(-{3,}|[—–]{1,3}-?)\s*$/;
const OWN_KEY = /^\s*["']?(name|description)["']?\s*[:：]/i;
/** Lines that come along when a file is copied from a page or a chat. */
const LITTER = /^\s*$|^\s*```|skill\.md\W*$/i;
const MAX_LINES_ABOVE = 20;

export const SKIPPED = 'deepagents would skip this skill.';
export const MISREAD = 'deepagents would misread or skip it.';

export interface Sections {
  /** The lines between the fences. */
  yaml: string[];
  /** Where `yaml` and `body` start in the file, counted from 1. */
  yamlLine: number;
  bodyLine: number;
  body: string;
}

/** Finds the frontmatter where its author meant it to be. `folder` names the skill in a suggested one. */
export function splitAtFences(source: string, folder: string): Parsed<Sections> {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const lines = text.split('\n');
  const problems: Problem[] = [];
  const warn = (line: number, fault: string, fix?: Fix): number =>
    problems.push({ severity: 'warning', line, message: `${fault} ${SKIPPED}`, fix });

  const isOpened = !OWN_KEY.test(lines[0]!);
  const open = isOpened ? lines.slice(0, MAX_LINES_ABOVE).findIndex((line) => FENCE.test(line)) : -1;
  // A fence that is indented further belongs to a block of text.
  const indent = Math.max(0, lines[open]?.search(/\S/) ?? 0);
  const close = lines.findIndex((line, at) => at > open && FENCE.test(line) && line.search(/\S/) <= indent);
  const blank = close < 0 ? lines.findIndex((line, at) => at > open + 1 && !line.trim()) : close;
  const end = blank < 0 ? lines.length : blank;
  const yaml = lines.slice(open + 1, end);

  if (isOpened && (open < 0 || (open > 0 && !yaml.some((line) => OWN_KEY.test(line))))) {
    const added = ['---', `name: ${JSON.stringify(folder)}`, 'description: ', '---', ''];
    const message =
      'There is no frontmatter. Start the file with a name and a description between --- lines.';
    return failure(message, 1, replaceLines('Add frontmatter', 1, 0, added));
  }

  const bodyIndex = close < 0 ? end : close + 1;
  const above = lines.slice(0, Math.max(0, open));
  const isWrapped = above.some((line) => line.startsWith('```')) && text.trimEnd().endsWith('\n```');
  const bodyEnd = isWrapped ? lines.findLastIndex((line) => line.startsWith('```')) : lines.length;

  if (!isOpened) warn(1, 'The opening --- is missing.', replaceLines('Add ---', 1, 0, ['---']));
  if (close < 0) {
    warn(end, 'The closing --- is missing.', replaceLines('Add ---', end + 1, end, ['---']));
  } else if (close === lines.length - 1) {
    const fix = replaceLines('Add a line break', close + 1, close + 1, ['---']);
    warn(close + 1, 'No line break follows the closing ---.', fix);
  }
  for (const at of [close, open]) {
    if (at < 0 || lines[at]!.trimEnd() === '---') continue;
    // Without its indent the opening fence no longer matches an indented closing one, so both change at once.
    const fix =
      at === open && close >= 0
        ? replaceLines('Use ---', open + 1, close + 1, ['---', ...yaml, '---'])
        : replaceLines('Use ---', at + 1, at + 1, ['---']);
    warn(at + 1, 'This line must be exactly ---.', fix);
  }
  if (open > 0) {
    const kept = above.filter((line) => !LITTER.test(line));
    const rest = isWrapped ? lines.slice(bodyIndex, bodyEnd) : [];
    const label = kept.length > 0 ? 'Move it below the frontmatter' : 'Remove it';
    const last = isWrapped ? bodyEnd + 1 : bodyIndex;
    const fix = replaceLines(label, 1, last, [...lines.slice(open, bodyIndex), ...kept, ...rest]);
    warn(1, 'Something stands above the frontmatter.', fix);
  }
  if (source.includes('\r') && !source.includes('\n')) warn(1, 'The lines end in CR alone.');

  const body = lines.slice(bodyIndex, bodyEnd).join('\n');
  return { value: { yaml, yamlLine: open + 2, bodyLine: bodyIndex + 1, body }, problems };
}
