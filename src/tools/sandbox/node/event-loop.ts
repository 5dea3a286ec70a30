type Callback = (...args: unknown[]) => void;

const { setTimeout: startTimer, clearTimeout: stopTimer } = globalThis;
const pause = (ms: number): Promise<void> => new Promise((resolve) => startTimer(resolve, ms));

/** A worker never ends of itself, so this tracks what would keep Node running. */
export class EventLoop {
  readonly #pending = new Set<object>();

  readonly timers = {
    setTimeout: (callback: Callback, ms = 0, ...args: unknown[]) =>
      this.#schedule(() => callback(...args), ms),
    setInterval: (callback: Callback, ms = 0, ...args: unknown[]) =>
      this.#schedule(() => callback(...args), ms, true),
    setImmediate: (callback: Callback, ...args: unknown[]) => this.#schedule(() => callback(...args), 0),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };

  constructor() {
    // The browser's own asynchronous work keeps a script alive too.
    this.#trackMethods(Blob.prototype, ['text', 'arrayBuffer']);
    this.#trackMethods(Response.prototype, ['text', 'json', 'arrayBuffer', 'blob']);
    this.#trackMethods(WebAssembly, ['compile', 'instantiate']);
    if (crypto.subtle) this.#trackMethods(crypto.subtle, Object.keys(SubtleCrypto.prototype));
  }

  /** Two quiet turns in a row, as an unhandled rejection is reported a turn late. */
  async idle(): Promise<void> {
    for (let quiet = 0; quiet < 2; quiet = this.#pending.size === 0 ? quiet + 1 : 0) await pause(4);
  }

  #trackMethods(owner: object, names: string[]): void {
    const pending = this.#pending;
    const methods = owner as Record<string, (...args: unknown[]) => Promise<unknown>>;
    for (const name of names) {
      const method = methods[name]!;
      methods[name] = function (...args) {
        const work = method.apply(this, args);
        pending.add(work);
        return work.finally(() => pending.delete(work));
      };
    }
  }

  #schedule(callback: () => void, ms: number, repeats = false): Timer {
    const timer: Timer = {
      ref: () => (this.#pending.add(timer), timer),
      unref: () => (this.#pending.delete(timer), timer),
      close: () => (stopTimer(id), timer.unref()),
    };
    const fire = (): void => {
      if (repeats) id = startTimer(fire, ms);
      else timer.unref();
      callback();
    };
    let id = startTimer(fire, ms);
    return timer.ref();
  }
}

interface Timer {
  ref(): Timer;
  unref(): Timer;
  close(): Timer;
}

function clear(timer?: Timer | null): void {
  timer?.close();
}
