import { utf8toString } from '@exodus/bytes/utf8.js';
import { Buffer } from 'buffer/index.js';
import type { ExecResult, ResolvedCommandContext } from 'just-bash/browser';
import { asFolder, resolvePath } from '../../../skills/paths.ts';
import { decodeText } from '../../../skills/text.ts';
import { isFolder } from '../inside/volume.ts';
import { TIMED_OUT, withNote } from '../limits.ts';
import type { ProcessJob, ProcessMessage, Runtime } from '../protocol.ts';
import type { Disk } from './disk.ts';
import type { Host } from './host.ts';

type Ending = Exclude<ProcessMessage, { kind: 'output' }> | { kind: 'interrupted' };

/** A new start costs far more than a request for files does. */
const GROWTH_PER_RESTART = 6;

/** The shell can join text with other text, but must pass anything else on byte for byte. */
function asShellOutput(bytes: Buffer): Pick<ExecResult, 'stdout' | 'stdoutKind'> {
  try {
    return { stdout: utf8toString(bytes), stdoutKind: 'text' };
  } catch {
    return { stdout: bytes.toString('latin1'), stdoutKind: 'bytes' };
  }
}

/**
 * Runs `python3` and `node`. A process reads synchronously and cannot wait for the page, so one that needs a
 * file or a package that it was not given ends, and starts again with it. Nothing of the first try remains.
 */
export class Processes {
  /** What the last interrupted process had printed. The shell drops it. */
  interrupted = { stdout: '', stderr: '' };
  readonly #packages = new Set<string>();
  readonly #refused: Record<string, string> = {};

  constructor(
    private readonly disk: Disk,
    private readonly host: Host,
  ) {}

  /** Resolves to the reason if the packages cannot be had. */
  async install(packages: string[]): Promise<string | undefined> {
    const reason = await this.host.install(packages);
    for (const name of packages) {
      if (reason) this.#refused[name] = reason;
      else this.#packages.add(name);
    }
    return reason;
  }

  run(runtime: Runtime, args: string[], context: ResolvedCommandContext): Promise<ExecResult> {
    const { disk } = this;
    return disk.exclusively(async () => {
      await this.#loadLikelyFiles(args, context.cwd);
      const job: ProcessJob = {
        args,
        cwd: context.cwd,
        env: { ...context.exportedEnv },
        stdin: Buffer.from(context.stdin as unknown as string, 'latin1'),
        listing: disk.listing,
        delta: disk.volume.delta(),
        loaded: disk.loaded,
        refused: this.#refused,
      };
      for (;;) {
        const { ending, stdout, stderr } = await this.#attempt(runtime, job, context.signal);
        const result = { ...asShellOutput(stdout), stderr };
        switch (ending.kind) {
          case 'needs-file':
            await disk.loadAround(ending.path, GROWTH_PER_RESTART);
            break;
          case 'needs-packages':
            await this.install(ending.packages);
            break;
          case 'exit':
            disk.adopt(ending.delta, ending.used);
            return { ...result, exitCode: ending.exitCode };
          case 'crash':
            return {
              ...result,
              stderr: withNote(stderr, `${ending.message} Its files were not kept.`),
              exitCode: 1,
            };
          case 'interrupted':
            this.interrupted = { stdout: decodeText(stdout), stderr };
            return { stdout: '', stderr: '', exitCode: TIMED_OUT };
        }
      }
    });
  }

  async #loadLikelyFiles(args: string[], cwd: string): Promise<void> {
    for (const argument of [...args, '.']) {
      const path = resolvePath(argument, cwd);
      const node = this.disk.volume.find(path);
      if (isFolder(node)) await this.disk.loadAround(asFolder(path));
      else if (typeof node?.content === 'string') await this.disk.loadAround(node.content);
    }
  }

  async #attempt(
    runtime: Runtime,
    job: ProcessJob,
    signal?: AbortSignal,
  ): Promise<{ ending: Ending; stdout: Buffer; stderr: string }> {
    const port = await this.host.spawn(runtime, [...this.#packages]);
    const output = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] };
    const { promise, resolve } = Promise.withResolvers<Ending>();
    const interrupt = (): void => resolve({ kind: 'interrupted' });
    if (signal?.aborted) interrupt();
    signal?.addEventListener('abort', interrupt);
    port.onmessage = ({ data }: MessageEvent<ProcessMessage>) => {
      if (data.kind === 'output') output[data.stream].push(data.bytes);
      else resolve(data);
    };
    port.postMessage(job);
    const ending = await promise;
    signal?.removeEventListener('abort', interrupt);
    port.close();
    this.host.kill();
    return { ending, stdout: Buffer.concat(output.stdout), stderr: decodeText(Buffer.concat(output.stderr)) };
  }
}
