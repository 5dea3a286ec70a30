export const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  /** For one command. Downloads and questions to the user do not count. */
  seconds: 60,
  /** Of each of stdout and stderr, in the result. The middle of anything longer is left out. */
  resultCharacters: 30_000,
  /** What one program may print, to a pipe or a file too, before it is ended. */
  outputBytes: 32 * MEGABYTE,
  writtenBytes: 128 * MEGABYTE,
  newFiles: 20_000,
  pathLength: 1024,
};

export const TIMED_OUT = 124;

/** Keeps both ends, as a summary or an error usually comes last. */
export function clip(text: string): string {
  const extra = text.length - LIMITS.resultCharacters;
  if (extra <= 0) return text;
  const half = LIMITS.resultCharacters / 2;
  const gap = `\n[${extra.toLocaleString('en')} characters left out. Redirect the output to a file to keep it all.]\n`;
  return (text.slice(0, half) + gap + text.slice(-half)).toWellFormed();
}

/** Adds a line in the sandbox's own voice. */
export const withNote = (stderr: string, note: string): string =>
  `${stderr}${stderr === '' || stderr.endsWith('\n') ? '' : '\n'}sandbox: ${note}\n`;
