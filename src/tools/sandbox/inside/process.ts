import { Buffer } from 'buffer/index.js';
import { encodeText } from '../../../skills/text.ts';
import { LIMITS, MEGABYTE } from '../limits.ts';
import type { ProcessJob, ProcessMessage } from '../protocol.ts';
import { Volume } from './volume.ts';

type Stream = 'stdout' | 'stderr';

/** Early output is sent at once, so that it survives a time-out. A flood is sent in batches. */
const UNBATCHED_WRITES = 2000;
const BATCH_BYTES = 64 * 1024;

/** Unwinds a script whose process is over. Catching it is harmless, as nothing more is sent. */
export class ProcessEnded extends Error {}

/** What Python and Node have in common: files, output and ways to end. */
export class Process {
  readonly volume: Volume;
  ended = false;
  readonly #pending = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] };
  #pendingBytes = 0;
  #totalBytes = 0;
  #writes = 0;

  constructor(
    readonly job: ProcessJob,
    private readonly port: MessagePort,
  ) {
    this.volume = new Volume(
      job.listing,
      job.delta,
      (path) => job.loaded.get(path) ?? this.end({ kind: 'needs-file', path }),
    );
  }

  print(stream: Stream, content: Uint8Array | string): void {
    if (this.ended) throw new ProcessEnded();
    const bytes = typeof content === 'string' ? encodeText(content) : new Uint8Array(content);
    this.#totalBytes += bytes.length;
    if (this.#totalBytes > LIMITS.outputBytes) {
      this.end({
        kind: 'crash',
        message: `Stopped at the limit of ${LIMITS.outputBytes / MEGABYTE} MB of output.`,
      });
    }
    this.#pending[stream].push(bytes);
    this.#pendingBytes += bytes.length;
    if (++this.#writes <= UNBATCHED_WRITES || this.#pendingBytes >= BATCH_BYTES) this.#flush();
  }

  exit(exitCode: number): never {
    if (this.ended) throw new ProcessEnded();
    const { volume } = this;
    this.end({ kind: 'exit', exitCode: exitCode & 255, delta: volume.delta(), used: [...volume.used] });
  }

  end(message: ProcessMessage): never {
    if (!this.ended) {
      this.#flush();
      this.port.postMessage(message);
      this.ended = true;
    }
    throw new ProcessEnded();
  }

  #flush(): void {
    for (const stream of ['stdout', 'stderr'] as const) {
      const chunks = this.#pending[stream].splice(0);
      if (chunks.length > 0) this.port.postMessage({ kind: 'output', stream, bytes: Buffer.concat(chunks) });
    }
    this.#pendingBytes = 0;
  }
}
