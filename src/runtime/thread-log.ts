import type { ThreadEvent } from '../agent/events.ts';
import { endTurn } from '../agent/end-turn.ts';
import { Thread } from '../agent/thread.ts';
import { threadTitle, type ThreadInfo, type ThreadStore } from '../workspace/store.ts';

/** Long enough that a request leaves before its events are copied to storage, and that a burst is one write. */
const SAVE_DELAY_MS = 100;

export const newThreadInfo = (attempt?: ThreadInfo['attempt']): ThreadInfo => ({
  id: crypto.randomUUID(),
  title: '',
  created: Date.now(),
  updated: Date.now(),
  attempt,
});

/** A thread and its reruns share a group. */
export const groupOf = ({ id, attempt }: ThreadInfo): string => attempt?.group ?? id;

/** Keeps a thread and its stored copy in step. One tab at a time may add to it. */
export class ThreadLog {
  readonly thread: Thread;
  /** Set while events are waiting that storage has refused. They are tried again with the next save. */
  saveError?: unknown;
  onChange?: () => void;
  #saved = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #storing: Promise<void> = Promise.resolve();
  #queue: Promise<unknown> = Promise.resolve();

  /** `events` are a beginning that is not stored yet, as in a fork or an import. */
  constructor(
    private readonly store: ThreadStore,
    readonly info: ThreadInfo = newThreadInfo(),
    events: readonly ThreadEvent[] = [],
  ) {
    this.thread = new Thread(events);
    this.thread.onAppend = () => {
      this.#timer ??= setTimeout(() => void this.save(), SAVE_DELAY_MS);
      this.onChange?.();
    };
  }

  static async open(store: ThreadStore, info: ThreadInfo): Promise<ThreadLog> {
    const log = new ThreadLog(store, info);
    await log.catchUp();
    // A turn that is still open was either cut off by a crash, or is running in another tab.
    if (log.thread.inTurn)
      await log.#lock(
        () => undefined,
        () => undefined,
      );
    return log;
  }

  /** Runs `work` as the only writer, after any earlier work, and resolves once its events are stored. */
  write<Result>(work: (thread: Thread) => Result | Promise<Result>): Promise<Result> {
    const elsewhere = (): never => {
      throw new Error('This thread is running in another tab. Wait for it, or start a new thread.');
    };
    const result = this.#queue.then(() => this.#lock(work, elsewhere));
    this.#queue = Promise.allSettled([result]);
    return result;
  }

  /** Takes in what other tabs have stored. */
  catchUp(): Promise<void> {
    return this.#inOrder(async () => {
      const events = (await this.store.load(this.info.id, this.#saved)) as ThreadEvent[];
      if (events.length === 0 || this.thread.events.length > this.#saved) return;
      for (const event of events) this.thread.accept(event);
      this.#saved += events.length;
      this.onChange?.();
    });
  }

  save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#inOrder(async () => {
      const { events } = this.thread;
      const unsaved = events.slice(this.#saved);
      const first = events.find((event) => event.type === 'message');
      // A thread without a message holds nothing that could be missed.
      if (!first || unsaved.length === 0) return;
      Object.assign(this.info, {
        title: this.info.title || threadTitle(first.text),
        updated: Date.now(),
      });
      const failedBefore = this.saveError;
      try {
        await this.store.append({ ...this.info }, this.#saved, unsaved);
        this.#saved += unsaved.length;
        this.saveError = undefined;
      } catch (error) {
        this.saveError = error;
      }
      if (this.saveError !== failedBefore) this.onChange?.();
    });
  }

  #inOrder(step: () => Promise<void>): Promise<void> {
    return (this.#storing = this.#storing.then(step, step));
  }

  async #lock<Result>(
    work: (thread: Thread) => Result | Promise<Result>,
    otherwise: () => Result,
  ): Promise<Result> {
    const run = async (): Promise<Result> => {
      if (this.#saved > 0) await this.catchUp();
      if (this.thread.inTurn) endTurn(this.thread, 'interrupted');
      try {
        return await work(this.thread);
      } finally {
        await this.save();
      }
    };
    const locks = globalThis.navigator?.locks;
    if (!locks) return run();
    return locks
      .request(`skillscope-thread-${this.info.id}`, { ifAvailable: true }, async (lock) =>
        lock ? run() : otherwise(),
      )
      .catch((error: unknown) => {
        // Where storage is blocked so are locks, and no other tab can have this thread.
        if (error instanceof DOMException && error.name === 'SecurityError') return run();
        throw error;
      });
  }
}
