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

/** Importing is fine, as a script may use the rest on other paths only. Calling what is missing says why it fails. */
const partial = (name: string, members: object = {}): object =>
  new Proxy(members, {
    get(target, key): unknown {
      if (key in target || typeof key === 'symbol' || ['then', 'default', '__esModule'].includes(key)) {
        return Reflect.get(target, key);
      }
      return function unavailable(): never {
        throw new Error(`${name}.${key} cannot run in the browser sandbox`);
      };
    },
  });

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
