import EventEmitter from 'events';
import { resolvePath } from '../../../skills/paths.ts';
import type { Process } from '../inside/process.ts';
import { Input, Output } from './streams.ts';

/** The `process` global. Its methods are bound, as scripts import them by name. */
export class NodeProcess extends EventEmitter {
  readonly execPath = '/usr/bin/node';
  readonly argv = [this.execPath];
  readonly platform = 'linux';
  readonly arch = 'wasm32';
  readonly pid = 1;
  readonly version = 'v22.0.0-browser';
  readonly versions = { node: this.version.slice(1) };
  readonly env: Record<string, string>;
  readonly stdin: Input;
  readonly stdout = new Output((chunk) => this.#host.print('stdout', chunk));
  readonly stderr = new Output((chunk) => this.#host.print('stderr', chunk));
  exitCode?: number;
  readonly #host: Process;
  #cwd: string;
  #exiting = false;

  constructor(host: Process) {
    super();
    this.#host = host;
    this.#cwd = host.job.cwd;
    this.env = host.job.env;
    this.stdin = Object.assign(new Input(host.job.stdin), { fd: 0 });
    Object.assign(this.stdout, { fd: 1 });
    Object.assign(this.stderr, { fd: 2 });
  }

  readonly cwd = (): string => this.#cwd;

  readonly chdir = (path: string): void => {
    const folder = resolvePath(path, this.#cwd);
    this.#host.volume.list(folder);
    this.#cwd = folder;
  };

  readonly exit = (code = this.exitCode): never => {
    this.exitCode = code;
    if (!this.#exiting) {
      this.#exiting = true;
      this.emit('exit', code ?? 0);
    }
    return this.#host.exit(Number(this.exitCode ?? 0));
  };

  readonly nextTick = (callback: (...args: unknown[]) => void, ...args: unknown[]): void =>
    queueMicrotask(() => callback(...args));

  readonly uptime = (): number => performance.now() / 1000;

  readonly hrtime = Object.assign(
    ([seconds, nanoseconds] = [0, 0]): number[] => {
      const elapsed = Math.round(performance.now() * 1e6) - seconds * 1e9 - nanoseconds;
      return [Math.floor(elapsed / 1e9), elapsed % 1e9];
    },
    { bigint: (): bigint => BigInt(Math.round(performance.now() * 1e6)) },
  );
}
