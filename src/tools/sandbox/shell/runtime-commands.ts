import { defineCommand, type Command, type ExecResult, type ResolvedCommandContext } from 'just-bash/browser';
import type { Processes } from './processes.ts';

type Run = (args: string[], context: ResolvedCommandContext) => Promise<ExecResult>;

const failure = (message: string): ExecResult => ({ stdout: '', stderr: `${message}\n`, exitCode: 1 });

/** `python3` and `node`, under the names and launchers by which skills call them. */
export function runtimeCommands(processes: Processes): Command[] {
  const node: Run = (args, context) => processes.run('node', args, context);

  const python: Run = (args, context) =>
    args[0] === '-m' && args[1] === 'pip'
      ? pip(args.slice(2), context)
      : processes.run('python', args, context);

  const pip: Run = async ([verb, ...rest]) => {
    const names = rest.filter((word) => !word.startsWith('-')).map((word) => word.replace(/[[<>=!~].*/, ''));
    if (
      verb !== 'install' ||
      names.length === 0 ||
      rest.some((word) => /^(-r|-e|--requirement)/.test(word))
    ) {
      return failure(
        'pip: only "pip install NAME..." works in a browser, for packages that Pyodide distributes.',
      );
    }
    const reason = await processes.install(names);
    if (reason) return failure(`pip: ${reason}`);
    return {
      stdout: `Installed ${names.join(', ')}, at the versions that Pyodide distributes.\n`,
      stderr: '',
      exitCode: 0,
    };
  };

  const uv: Run = async ([verb, ...rest], context) => {
    if (verb === 'pip') return pip(rest, context);
    const start = rest.findIndex((word) => /^python3?$|\.py$/.test(word));
    if (verb !== 'run' || start < 0) return failure('uv: only "uv run SCRIPT.py" works in a browser.');
    return python(rest.slice(rest[start]!.endsWith('.py') ? start : start + 1), context);
  };

  const commands = { python, python3: python, pip, pip3: pip, uv, node, tsx: node, 'ts-node': node };
  return Object.entries(commands).map(([name, run]) => defineCommand(name, run));
}
