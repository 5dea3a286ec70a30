import type { Fix } from './problem.ts';

export type LinesFix = Extract<Fix, { kind: 'replace-lines' }>;

/** The line end that `text` starts out with. */
export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

/** Lines with their own line ends, so that joining them gives `text` back. */
export const linesWithEnds = (text: string): string[] => text.match(/[^\r\n]*(\r\n?|\n)|[^\r\n]+/g) ?? [];

/** Every other line keeps its bytes. */
export function applyLinesFix(text: string, { firstLine, lastLine, lines }: LinesFix): string {
  const lineEnd = lineEndOf(text);
  const old = linesWithEnds(text);
  const before = old.slice(0, firstLine - 1).join('');
  const gap = /[^\r\n]/.test(before.slice(-1)) ? lineEnd : '';
  return before + gap + lines.map((line) => line + lineEnd).join('') + old.slice(lastLine).join('');
}
