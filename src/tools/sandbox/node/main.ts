import { Buffer } from 'buffer/index.js';
import { inspect } from 'node-inspect-extracted';
import { resolvePath } from '../../../skills/paths.ts';
import { decodeText } from '../../../skills/text.ts';
import { Process, ProcessEnded } from '../inside/process.ts';
import { nextMessage } from '../ports.ts';
import type { ProcessJob } from '../protocol.ts';
import { createBuiltins } from './builtins.ts';
import { createConsole } from './console.ts';
import { EventLoop } from './event-loop.ts';
import { Modules } from './modules.ts';
import { NodeProcess } from './node-process.ts';
import { installNodeStacks } from './stacks.ts';

const OPTIONS_WITH_VALUE = ['-r', '--require', '--import', '--loader', '--input-type'];

export default async function main(port: MessagePort): Promise<void> {
  installNodeStacks();
  const host = new Process(await nextMessage<ProcessJob>(port), port);
  const process = new NodeProcess(host);
  const console = createConsole(process);

  function fail(error: unknown): void {
    if (host.ended || error instanceof ProcessEnded) return;
    if (process.emit('uncaughtException', error)) return;
    const text =
      error instanceof EvalError
        ? 'EvalError: eval and new Function cannot run in the browser sandbox'
        : inspect(error);
    host.print('stderr', `${text.replace(/\n +at .*(blob|data):[^\n{]*(?= \{|$)/gm, '')}\n`);
    try {
      process.exit(1);
    } catch {
      // There is no script left to unwind.
    }
  }
  addEventListener('error', (event) => (event.preventDefault(), fail(event.error)));
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    if (!process.emit('unhandledRejection', event.reason)) fail(event.reason);
  });

  const loop = new EventLoop();
  const fetch = (): Promise<never> =>
    Promise.reject(new TypeError('Scripts have no network in the browser sandbox'));
  Object.assign(globalThis, loop.timers, { process, console, Buffer, fetch, global: globalThis });
  const modules = new Modules(host.volume, createBuiltins(host, process, loop));
  let settled = false;
  start(host, process, modules).then(() => (settled = true), fail);
  await loop.idle();
  // As in Node, 13 says that a top-level `await` never finished.
  process.exit(process.exitCode ?? (settled ? 0 : 13));
}

async function start(host: Process, process: NodeProcess, modules: Modules): Promise<void> {
  const args = [...host.job.args];
  const inline = resolvePath('[eval].ts', host.job.cwd);
  while (args[0]?.startsWith('-') && args[0] !== '-') {
    const option = args.shift()!;
    if (option === '-v' || option === '--version') return host.print('stdout', `${process.version}\n`);
    if (OPTIONS_WITH_VALUE.includes(option)) args.shift();
    if (!['-e', '--eval', '-p', '--print'].includes(option)) continue;
    const source = args.shift() ?? '';
    process.argv.push(...args.slice(args[0] === '--' ? 1 : 0));
    const printed = `console.log((${source.replace(/;\s*$/, '')}\n))`;
    return modules.runInline(inline, option.includes('-p') ? printed : source);
  }
  const [script = '-', ...rest] = args;
  if (script === '-') {
    process.argv.push(...args);
    return modules.runInline(inline, decodeText(process.stdin.takeAll()));
  }
  const path = resolvePath(script, host.job.cwd);
  process.argv.push(path, ...rest);
  return modules.runMain(path);
}
