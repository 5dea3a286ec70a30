import type { Layer } from '../agent/layers.ts';
import { isEmpty, type Reply, type Usage } from '../agent/model.ts';
import type { Call } from '../agent/thread.ts';
import type { FactsLookup, ModelFacts } from '../models/facts.ts';
import { CacheModel, inputOf, priceOf, type Breakpoint } from './cache.ts';
import { estimateTokens, measurePrompt, sizesBy, sum, tokensIn, type Sizes } from './tokens.ts';

export const CACHE_BREAKS = {
  tools: 'tool list changed',
  catalog: 'catalog replaced',
  system: 'system prompt changed',
  messages: 'an earlier message changed',
  model: 'model switched',
  expired: 'cache expired',
  short: 'below the model’s minimum length',
};
export type CacheBreak = keyof typeof CACHE_BREAKS;
export type Basis = 'reported' | 'predicted';

export interface BilledCall extends Call {
  /** Estimates, times `scale`. */
  sizes: Sizes;
  /** The reported size of the prompt over its estimate, or 1 without a report. */
  scale: number;
  total: number;
  usage: Usage;
  basis: Basis;
  cacheBreak?: { cause: CacheBreak; basis: Basis };
  /** In dollars. Missing when the price is unknown. */
  cost?: number;
}

/** Tokens to count as if they were in a call's tool list and system prompt. */
export type Padding = (call: Call) => { tools: number; system: number };

const REPORTED_BREAKS = new Map<string | undefined, CacheBreak>([
  ['tools_changed', 'tools'],
  ['system_changed', 'system'],
  ['messages_changed', 'messages'],
  ['model_changed', 'model'],
]);

const outputOf = (reply?: Reply): number =>
  sum((reply?.parts ?? []).map((part) => estimateTokens('text' in part ? part.text : JSON.stringify(part))));

/** Bills a thread's calls in order, by reported usage where there is some and by the cache rules otherwise. */
export class Ledger {
  readonly #settled: BilledCall[] = [];
  readonly #cache = new CacheModel();
  readonly #idsByText = new Map<string, number>();
  readonly #ids = new WeakMap<readonly Layer[], number>();
  #lastAnswered?: Call;

  constructor(
    readonly facts: FactsLookup,
    private readonly padding: Padding = () => ({ tools: 0, system: 0 }),
    /** As if an earlier conversation had just left the same tools and system prompt in the cache. */
    private readonly warm = false,
  ) {}

  /** `calls` may have grown since the last time, but must be the same thread's. */
  bill(calls: readonly Call[]): BilledCall[] {
    const open: BilledCall[] = [];
    for (const call of calls.slice(this.#settled.length)) {
      (call.reply || call.failure ? this.#settled : open).push(this.#billCall(call));
    }
    return [...this.#settled, ...open];
  }

  #billCall(call: Call): BilledCall {
    const { prompt, reply } = call;
    const facts = this.facts(prompt.model.id);
    const estimated = measurePrompt(prompt);
    const breakpoints = this.#breakpoints(call, sum(Object.values(estimated)));
    if (this.warm && call.number === 1) this.#cache.remember(facts, breakpoints.slice(0, -1), call.at);
    const predicted = { ...this.#cache.predict(facts, breakpoints, call.at), output: outputOf(reply) };
    const reported = reply?.usage && inputOf(reply.usage) > 0 ? reply.usage : undefined;
    const usage = reported ?? predicted;
    const total = inputOf(usage);
    const scale = total / inputOf(predicted);
    const cacheBreak = this.#findBreak(call, facts, total);

    if (reply && !isEmpty(reply)) {
      this.#cache.remember(facts, breakpoints, call.at);
      this.#lastAnswered = call;
    }
    const sizes = sizesBy((kind) => Math.round(estimated[kind] * scale));
    const cost = reply ? priceOf(usage, facts) : 0;
    return {
      ...call,
      sizes,
      scale,
      total,
      usage,
      basis: reported ? 'reported' : 'predicted',
      cacheBreak,
      cost,
    };
  }

  /** The history only grows, so calls with the same tools and system prompt extend one another. */
  #breakpoints(call: Call, total: number): Breakpoint[] {
    const { tools, system, inline } = call.prompt;
    const extra = this.padding(call);
    const head = `${this.#idOf(tools)} ${this.#idOf(system)}`;
    return [
      { key: `${this.#idOf(tools)}`, tokens: tokensIn(tools) + extra.tools },
      { key: head, tokens: tokensIn(tools) + tokensIn(system) + extra.tools + extra.system },
      { key: `${head} ${inline}`, tokens: total + extra.tools + extra.system },
    ];
  }

  #idOf(layers: readonly Layer[]): number {
    if (!this.#ids.has(layers)) {
      const text = layers.map((layer) => layer.text).join('\0');
      if (!this.#idsByText.has(text)) this.#idsByText.set(text, this.#idsByText.size);
      this.#ids.set(layers, this.#idsByText.get(text)!);
    }
    return this.#ids.get(layers)!;
  }

  #findBreak(call: Call, facts: ModelFacts, total: number): BilledCall['cacheBreak'] {
    const before = this.#lastAnswered;
    const differs = (part: 'tools' | 'system'): boolean =>
      this.#idOf(before!.prompt[part]) !== this.#idOf(call.prompt[part]);
    const named = (cause: CacheBreak): CacheBreak =>
      cause === 'system' && before?.state.listed !== call.state.listed ? 'catalog' : cause;
    const predict = (): CacheBreak | undefined => {
      if (total < facts.cacheMinimum) return 'short';
      if (!before) return undefined;
      if (before.prompt.model.id !== facts.id) return 'model';
      if (differs('tools')) return 'tools';
      if (differs('system')) return 'system';
      return call.at - before.at > facts.cacheSeconds * 1000 ? 'expired' : undefined;
    };
    const reported = REPORTED_BREAKS.get(call.reply?.cacheMiss);
    const cause = reported ?? predict();
    return cause && { cause: named(cause), basis: reported ? 'reported' : 'predicted' };
  }
}

/** Unknown as soon as any call's price is. */
export const totalCost = (calls: readonly BilledCall[]): number | undefined =>
  calls.some(({ cost }) => cost === undefined) ? undefined : sum(calls.map(({ cost }) => cost!));
