import { Buffer } from 'buffer/index.js';
import EventEmitter from 'events';
import { splitLines } from '../../../skills/text.ts';

export type Chunk = string | Uint8Array;

/** A readable stream whose bytes are all there from the start. */
export class Input extends EventEmitter {
  readonly isTTY = undefined;
  #flowing = false;

  constructor(
    private bytes: Uint8Array,
    private encoding?: string,
  ) {
    super();
    this.on('newListener', (event) => {
      if (event === 'data' || event === 'readable') this.resume();
    });
  }

  takeAll(): Buffer {
    const all = Buffer.from(this.bytes);
    this.bytes = new Uint8Array();
    return all;
  }

  read(): Chunk | null {
    const all = this.takeAll();
    if (all.length === 0) return null;
    return this.encoding ? all.toString(this.encoding) : all;
  }

  setEncoding(encoding: string): this {
    this.encoding = encoding;
    return this;
  }

  resume(): this {
    if (this.#flowing) return this;
    this.#flowing = true;
    setTimeout(() => {
      this.emit('readable');
      const chunk = this.read();
      if (chunk) this.emit('data', chunk);
      this.emit('end');
      this.emit('close');
    });
    return this;
  }

  pause(): this {
    return this;
  }

  pipe(output: Output): Output {
    this.on('data', (chunk: Chunk) => output.write(chunk)).on('end', () => output.end());
    return output;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Chunk> {
    const chunk = await Promise.resolve(this.read());
    if (chunk) yield chunk;
  }
}

/** A writable stream that never has to wait. */
export class Output extends EventEmitter {
  readonly isTTY = undefined;

  constructor(private readonly sink: (chunk: Chunk) => void) {
    super();
  }

  write(chunk: Chunk, ...rest: unknown[]): boolean {
    const [encoding] = rest;
    this.sink(
      typeof chunk === 'string' && typeof encoding === 'string' ? Buffer.from(chunk, encoding) : chunk,
    );
    const done = rest.at(-1);
    if (typeof done === 'function') queueMicrotask(done as () => void);
    return true;
  }

  end(...args: (Chunk | (() => void))[]): this {
    const [chunk] = args;
    const done = args.at(-1);
    if (chunk !== undefined && typeof chunk !== 'function') this.write(chunk);
    if (typeof done === 'function') this.once('finish', done);
    setTimeout(() => (this.emit('finish'), this.emit('close')));
    return this;
  }
}

/** What `readline.createInterface` returns. */
export class LineReader extends EventEmitter {
  readonly #lines: Iterator<string> & Iterable<string>;
  #closed = false;

  constructor(
    input: Input,
    private readonly output?: Output,
  ) {
    super();
    this.#lines = splitLines(input.takeAll().toString()).values();
    setTimeout(() => {
      for (const line of this.#lines) if (!this.#closed) this.emit('line', line);
      this.close();
    });
  }

  question(prompt: string, answer?: (line: string) => void): Promise<string> {
    this.output?.write(prompt);
    const line = Promise.resolve((this.#lines.next().value as string | undefined) ?? '');
    if (answer) void line.then(answer);
    return line;
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.emit('close');
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    yield* await Promise.resolve([...this.#lines]);
  }
}
