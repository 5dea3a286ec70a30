import { format, inspect } from 'node-inspect-extracted';
import type { NodeProcess } from './node-process.ts';
import type { Output } from './streams.ts';

export function createConsole({ stdout, stderr }: NodeProcess): Partial<Console> {
  let indent = '';
  const printer =
    (output: Output) =>
    (...values: unknown[]): void =>
      void output.write(`${indent ? format(...values).replace(/^/gm, indent) : format(...values)}\n`);
  const log = printer(stdout);
  const error = printer(stderr);
  const started = new Map<string, number>();
  return {
    log,
    info: log,
    debug: log,
    error,
    warn: error,
    trace: error,
    table: (rows: unknown) => log(rows),
    dir: (value: unknown, options?: object) => log(inspect(value, options)),
    assert: (holds?: boolean, ...values: unknown[]) => {
      if (!holds) error(values.length > 0 ? `Assertion failed: ${format(...values)}` : 'Assertion failed');
    },
    group: (...label: unknown[]) => {
      if (label.length > 0) log(...label);
      indent += '  ';
    },
    groupEnd: () => void (indent = indent.slice(2)),
    time: (label = 'default') => void started.set(label, performance.now()),
    timeEnd: (label = 'default') =>
      log(`${label}: ${(performance.now() - started.get(label)!).toFixed(3)}ms`),
  };
}
