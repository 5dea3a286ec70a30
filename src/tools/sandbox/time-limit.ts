/** A countdown that stands still while the page, not the script, is the one who keeps things waiting. */
export class TimeLimit {
  #timer?: ReturnType<typeof setTimeout>;
  #since = 0;

  constructor(
    private remainingMs: number,
    private readonly expire: () => void,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => clearTimeout(this.#timer), { once: true });
    this.#resume();
  }

  async excluding<T>(work: Promise<T>): Promise<T> {
    clearTimeout(this.#timer);
    this.remainingMs -= performance.now() - this.#since;
    try {
      return await work;
    } finally {
      this.#resume();
    }
  }

  #resume(): void {
    clearTimeout(this.#timer);
    this.#since = performance.now();
    if (!this.signal.aborted) this.#timer = setTimeout(this.expire, this.remainingMs);
  }
}
