import pLimit from 'p-limit';
import type { Prompt } from '../agent/layers.ts';
import { ModelError, type CallOptions, type FailureKind, type Model, type Reply } from '../agent/model.ts';
import { inputOf } from '../analysis/cache.ts';
import { DEFAULT_FACTS, type FactsLookup } from '../models/facts.ts';
import { messageOf } from '../skills/text.ts';
import { pacer } from '../agent/pace.ts';
import { Budget, type Cap, type Spending } from './budget.ts';

export const DEFAULT_CAP: Cap = { dollars: 5, calls: 1000 };
export const DEFAULT_CONCURRENCY = 6;

/** How often a call is tried again, on top of what the SDK does. Each wait is twice the last. */
const RETRIES: Partial<Record<FailureKind, number>> = { 'rate-limit': 6, overloaded: 2 };
/** Every other call would meet these too. */
const FATAL: FailureKind[] = ['key', 'cors', 'network', 'rate-limit'];
/** The API turned the request away, so it bills nothing. */
const UNBILLED: FailureKind[] = ['key', 'cors', 'rate-limit', 'overloaded', 'context', 'request'];

export interface DispatchOptions {
  model: Model;
  facts?: FactsLookup;
  cap?: Cap;
  concurrency?: number;
  signal?: AbortSignal;
  firstWaitMs?: number;
  onChange?: () => void;
}

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    signal.addEventListener('abort', () => resolve(clearTimeout(timer)), { once: true });
  });
}

/** Puts many calls to one model: a few at a time, within a cap, backing off together when the API says so. */
export class Dispatcher {
  /** The model, with all of that applied. */
  readonly model: Model;
  readonly facts: FactsLookup;
  readonly signal: AbortSignal;
  readonly #halt = new AbortController();
  readonly #budget: Budget;
  readonly #pace = pacer();
  #pausedUntil = 0;

  constructor(
    private readonly options: DispatchOptions,
    spent?: Spending,
  ) {
    const { model, facts = DEFAULT_FACTS, cap = DEFAULT_CAP, signal } = options;
    this.facts = facts;
    this.signal = AbortSignal.any([this.#halt.signal, ...(signal ? [signal] : [])]);
    this.#budget = new Budget(facts(model.setup.id), cap, spent);
    this.model = { setup: model.setup, source: model.source, call: (...call) => this.#call(...call) };
  }

  get spending(): Spending {
    return this.#budget.spending;
  }

  get isBackingOff(): boolean {
    return this.#pausedUntil > Date.now();
  }

  /** Why the work ended early, if it did. */
  get halted(): string | undefined {
    if (this.#halt.signal.aborted) return messageOf(this.#halt.signal.reason);
    return this.signal.aborted ? 'Stopped.' : undefined;
  }

  readonly halt = (error: unknown): void => {
    if (!this.signal.aborted) this.#halt.abort(error);
  };

  /** The first item goes alone, so that the others find its prompt in the cache. */
  async each<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
    const attempt = async (item: Item): Promise<void> => {
      if (this.signal.aborted) return;
      await this.#pace();
      await work(item).catch(this.halt);
    };
    if (items.length > 0) await attempt(items[0]!);
    await pLimit(this.options.concurrency ?? DEFAULT_CONCURRENCY).map(items.slice(1), attempt);
  }

  async #call(prompt: Prompt, options: CallOptions): Promise<Reply> {
    const { model, firstWaitMs = 1000, onChange } = this.options;
    if (model.source !== 'live') return this.#pace().then(() => model.call(prompt, options));
    for (let tries = 0; ; tries++) {
      while (this.isBackingOff && !options.signal.aborted)
        await sleep(this.#pausedUntil - Date.now(), options.signal);
      try {
        return await this.#callWithinCap(prompt, options);
      } catch (error) {
        const kind = error instanceof ModelError ? error.failure.kind : 'stopped';
        if (tries >= (RETRIES[kind] ?? 0)) {
          if (FATAL.includes(kind)) this.halt(error);
          throw error;
        }
        this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + firstWaitMs * 2 ** tries);
        onChange?.();
      }
    }
  }

  async #callWithinCap(prompt: Prompt, options: CallOptions): Promise<Reply> {
    const settle = await this.#budget.reserve(prompt).catch((error: unknown) => {
      this.halt(error);
      throw error;
    });
    let outcome: Parameters<typeof settle>[0] = 'free';
    try {
      options.signal.throwIfAborted();
      outcome = 'unknown';
      this.options.onChange?.();
      const reply = await this.options.model.call(prompt, options);
      if (reply.usage && inputOf(reply.usage) > 0) outcome = reply.usage;
      return reply;
    } catch (error) {
      const refused = error instanceof ModelError && UNBILLED.includes(error.failure.kind);
      if (refused && !options.signal.aborted) outcome = 'free';
      throw error;
    } finally {
      settle(outcome);
    }
  }
}
