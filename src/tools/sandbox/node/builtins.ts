import { parseArgs } from '@pkgjs/parseargs';
import * as buffer from 'buffer/index.js';
import EventEmitter from 'events';
import { format, inspect, stripVTControlCharacters } from 'node-inspect-extracted';
import * as path from 'pathe';
import type { Process } from '../inside/process.ts';
import type { EventLoop } from './event-loop.ts';
import { createFs, fileURLToPath, pathToFileURL } from './fs.ts';
import type { NodeProcess } from './node-process.ts';
import { LineReader, type Input, type Output } from './streams.ts';

const UNAVAILABLE =
  'assert assert/strict child_process cluster dgram dns http http2 https net stream stream/promises test tls tty vm worker_threads zlib';

const unavailable = (name: string): object =>
  function () {
    throw new Error(`${name} cannot run in the browser sandbox`);
  };

/** Importing is fine, as a script may use the rest on other paths only. Calling what is missing says why it fails. */
function partial(name: string, members: object = unavailable(name)): object {
  return new Proxy(members, {
    get(target, key, self): unknown {
      // Every form of import then leads here, and not to a copy of the members.
      if (key === '__esModule') return true;
      if (key === 'default') return self;
      const isKnown = key in target || typeof key === 'symbol' || key === 'then';
      return isKnown ? Reflect.get(target, key) : unavailable(`${name}.${key}`);
    },
  });
}

const promisify =
  (work: (...args: unknown[]) => void) =>
  (...args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) =>
      work(...args, (error: Error | null, result: unknown) => (error ? reject(error) : resolve(result))),
    );

/** The basics of Node's own modules, by name. */
export function createBuiltins(
  host: Process,
  process: NodeProcess,
  { timers }: EventLoop,
): Map<string, unknown> {
  const fs = createFs(host.volume, process);
  const readline = {
    createInterface: ({ input, output }: { input: Input; output?: Output }) => new LineReader(input, output),
  };
  const modules: Record<string, object> = {
    fs,
    'fs/promises': fs.promises,
    path: { ...path },
    'path/posix': { ...path },
    buffer: { ...buffer },
    readline,
    'readline/promises': readline,
    os: { EOL: '\n', tmpdir: () => '/tmp', homedir: () => '/tmp', platform: () => process.platform },
    url: {
      URL,
      URLSearchParams,
      fileURLToPath,
      pathToFileURL: (file: string) => pathToFileURL(path.resolve(file)),
    },
    util: {
      format,
      inspect,
      promisify,
      stripVTControlCharacters,
      TextDecoder,
      TextEncoder,
      parseArgs: (config: object) => parseArgs({ args: process.argv.slice(2), ...config }),
    },
    crypto: {
      randomBytes: (size: number) => crypto.getRandomValues(buffer.Buffer.alloc(size)),
      ...(crypto.subtle && { randomUUID: () => crypto.randomUUID(), webcrypto: crypto }),
    },
    perf_hooks: { performance },
    timers,
    'timers/promises': {
      setTimeout: (ms: number, value: unknown) =>
        new Promise((resolve) => timers.setTimeout(resolve, ms, value)),
    },
  };
  return new Map<string, unknown>([
    ...UNAVAILABLE.split(' ').map((name) => [name, partial(name)] as const),
    ...Object.entries(modules).map(([name, members]) => [name, partial(name, members)] as const),
    ['process', process],
    ['events', EventEmitter],
  ]);
}
