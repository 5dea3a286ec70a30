import { baseName } from '../../skills/paths.ts';
import { shellWord } from '../../skills/text.ts';

const BY_EXTENSION: [RegExp, string][] = [
  [/\.py$/i, 'python3'],
  [/\.[cm]?[jt]s$/i, 'node'],
  [/\.(sh|bash)$/i, 'bash'],
];

/** The program that runs a file with this name, if it is a script. */
export const interpreterOf = (path: string): string | undefined =>
  BY_EXTENSION.find(([pattern]) => pattern.test(path))?.[1];

/** What the shell should run for a file: its own text, or a call of the program that its `#!` line names. */
export function asShellScript(path: string, text: string): string {
  const shebang = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(\S+)(.*)/.exec(text);
  const program = shebang ? baseName(shebang[1]!).replace(/^python3\.\d+$/, 'python3') : interpreterOf(path);
  if (program === undefined || /^(ba|da|z)?sh$/.test(program)) return text.replaceAll('\r\n', '\n');
  const options = shebang?.[2]!.match(/\S+/g) ?? [];
  return `${[program, ...options, path].map(shellWord).join(' ')} "$@"`;
}
