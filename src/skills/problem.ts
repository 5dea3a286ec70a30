/** Something wrong with a file, as data that the editor can show on its line. */
export interface Problem {
  severity: 'error' | 'warning' | 'info';
  message: string;
  /** Counted from 1. */
  line: number;
  fix?: Fix;
}

export type Fix = { label: string } & (
  | { kind: 'replace-lines'; firstLine: number; lastLine: number; lines: string[] }
  | { kind: 'create-file'; path: string; text: string }
  | { kind: 'rename'; from: string; to: string }
);

/** A value is missing only when an error explains why. */
export interface Parsed<Value> {
  value?: Value;
  problems: Problem[];
}

export const failure = (message: string, line = 1, fix?: Fix): Parsed<never> => ({
  problems: [{ severity: 'error', message, line, fix }],
});

/** With `lastLine` one less than `firstLine`, it inserts. */
export const replaceLines = (label: string, firstLine: number, lastLine: number, lines: string[]): Fix => ({
  kind: 'replace-lines',
  label,
  firstLine,
  lastLine,
  lines,
});
