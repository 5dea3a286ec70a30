import * as v from 'valibot';
import type { FileEntry } from '../../agent/files.ts';
import type { ToolContext } from '../../agent/tool.ts';
import { messageOf } from '../../skills/text.ts';
import { isolate } from './isolation.ts';
import { LIMITS } from './limits.ts';
import { ShellMessage, type Runtime, type ShellJob, type ShellOutcome } from './protocol.ts';
import type { Python } from './python-assets.ts';
import source from './shell/main.ts?bundled';
import { TimeLimit } from './time-limit.ts';

/** How long a shell that is out of time gets to hand over what was printed so far. */
const GRACE_MS = 1500;

export interface ShellRun {
  timedOut: boolean;
  /** Missing only if the shell had to be ended by force. */
  outcome?: ShellOutcome;
}

const loadPython = async (): Promise<Python> => (await import('./python-assets.ts')).loadPython();

/** Runs one command in the sandbox and answers its requests. `entries` are the only files that it can ask for. */
export function hostShell(
  job: ShellJob,
  entries: ReadonlyMap<string, FileEntry>,
  context: ToolContext,
): Promise<ShellRun> {
  const finished = new AbortController();
  const life = AbortSignal.any([finished.signal, context.signal]);
  const shell = isolate({ source, type: 'module' }, life);
  const { promise, resolve, reject } = Promise.withResolvers<ShellRun>();
  let process = new AbortController();
  let timedOut = false;
  const expire = (): void => {
    timedOut = true;
    shell.postMessage('stop');
    setTimeout(() => resolve({ timedOut }), GRACE_MS);
  };
  const clock = new TimeLimit(LIMITS.seconds * 1000, expire, life);

  async function spawn(runtime: Runtime, packages: string[]): Promise<MessagePort> {
    process.abort();
    process = new AbortController();
    const signal = AbortSignal.any([process.signal, life]);
    if (runtime === 'node') {
      const { default: source } = await clock.excluding(import('./node/main.ts?bundled'));
      // Only a classic worker can load code synchronously, as `require` must.
      return isolate({ source, type: 'classic' }, signal);
    }
    const python = await clock.excluding(loadPython());
    const port = isolate(python.program, signal);
    port.postMessage(python.assetsWith(packages));
    return port;
  }

  /** Resolves to the reason if the packages cannot be had. */
  async function install(packages: string[]): Promise<string | undefined> {
    const { index } = await loadPython();
    return index.fetch(packages, context).then(() => undefined, messageOf);
  }

  async function answer({ data, ports: [reply] }: MessageEvent): Promise<void> {
    const message = v.parse(ShellMessage, data, { message: 'The sandbox sent a malformed message.' });
    switch (message.kind) {
      case 'read': {
        const versions = message.paths.map((path) => entries.get(path)?.version);
        if (versions.includes(undefined)) throw new Error('The sandbox asked for a file out of its reach.');
        return reply?.postMessage(await context.files.readVersions(versions as string[]));
      }
      case 'spawn': {
        const port = await spawn(message.runtime, message.packages);
        return reply?.postMessage(port, [port]);
      }
      case 'kill':
        return process.abort();
      case 'install':
        return reply?.postMessage(await clock.excluding(install(message.packages)));
      case 'done':
        return resolve({ timedOut, outcome: message });
      case 'crash':
        throw new Error(message.message);
    }
  }

  life.addEventListener('abort', () => reject(life.reason), { once: true });
  shell.onmessage = (event) => void answer(event).catch(reject);
  shell.postMessage(job);
  return promise.finally(() => {
    finished.abort();
    shell.close();
  });
}
