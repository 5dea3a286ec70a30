import { layersOf, type Layer, type Prompt } from '../agent/layers.ts';
import type { Usage } from '../agent/model.ts';
import { priceOf } from '../analysis/cache.ts';
import { formatMoney } from '../analysis/format.ts';
import { sum } from '../analysis/tokens.ts';
import type { ModelFacts } from '../models/facts.ts';
import { byteLength, plural } from '../skills/text.ts';

/** What the provider adds to a request of its own accord, such as its preamble on tools. */
const HIDDEN_TOKENS = 2000;
const FRAMING_TOKENS = 50;
const IMAGE_TOKENS = 8000;

/** `calls` stands in for `dollars` when the model's prices are unknown. */
export interface Cap {
  dollars: number;
  calls: number;
}

export interface Spending {
  calls: number;
  /** From reported usage. */
  dollars: number;
  /** The most that may be billed for calls that are under way, or that ended without reporting usage. */
  unsure: number;
}

export const NOTHING_SPENT: Spending = { calls: 0, dollars: 0, unsure: 0 };

export class CapError extends Error {}

/** No token is shorter than a byte. Thinking goes back in full, however short its summary. */
function mostTokensIn(layer: Layer): number {
  const media = layer.slot === 'result' ? layer.output.media : undefined;
  const attached = !media ? 0 : media.mediaType.startsWith('image/') ? IMAGE_TOKENS : media.base64.length;
  const thinking = layer.slot === 'reply' ? (layer.reply.usage?.output ?? 0) : 0;
  return byteLength(layer.text) + FRAMING_TOKENS + attached + thinking;
}

/** The most that a call can cost: nothing is read from the cache, and the reply is as long as it may be. */
export function worstCost(prompt: Prompt, facts: ModelFacts): number {
  const input = Math.min(HIDDEN_TOKENS + sum(layersOf(prompt).map(mostTokensIn)), facts.context ?? Infinity);
  const rest = { uncached: 0, cacheRead: 0, cacheWrite: 0, output: prompt.model.maxTokens };
  return Math.max(
    priceOf({ ...rest, uncached: input }, facts) ?? 0,
    priceOf({ ...rest, cacheWrite: input }, facts) ?? 0,
  );
}

/** Sets aside the worst case before each call, so that calls in flight cannot pass the cap together. */
export class Budget {
  #settled: Spending;
  readonly #holds = new Set<{ dollars: number }>();
  readonly #waiting: (() => void)[] = [];

  constructor(
    private readonly facts: ModelFacts,
    private readonly cap: Cap,
    spent = NOTHING_SPENT,
  ) {
    this.#settled = spent;
  }

  get spending(): Spending {
    const { calls, dollars, unsure } = this.#settled;
    const held = [...this.#holds].map((hold) => hold.dollars);
    return { calls: calls + held.length, dollars, unsure: unsure + sum(held) };
  }

  /** Waits for room, and gives the way to report what the call came to. Rejects if there will be no room. */
  async reserve(prompt: Prompt): Promise<(outcome: Usage | 'free' | 'unknown') => void> {
    const hold = { dollars: worstCost(prompt, this.facts) };
    while (!this.#hasRoomFor(hold.dollars)) {
      if (this.#holds.size === 0) throw new CapError(this.#explain(hold.dollars));
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
    this.#holds.add(hold);
    return (outcome) => {
      const { calls, dollars, unsure } = this.#settled;
      this.#holds.delete(hold);
      this.#settled = {
        calls: calls + (outcome === 'free' ? 0 : 1),
        dollars: dollars + (typeof outcome === 'object' ? (priceOf(outcome, this.facts) ?? 0) : 0),
        unsure: unsure + (outcome === 'unknown' ? hold.dollars : 0),
      };
      for (const wake of this.#waiting.splice(0)) wake();
    };
  }

  #hasRoomFor(worst: number): boolean {
    const { calls, dollars, unsure } = this.spending;
    return this.facts.prices ? dollars + unsure + worst <= this.cap.dollars : calls + 1 <= this.cap.calls;
  }

  #explain(worst: number): string {
    return this.facts.prices
      ? `Stopped at the spending cap of ${formatMoney(this.cap.dollars)}: the next call could cost up to ${formatMoney(worst)}.`
      : `Stopped at the cap of ${plural(this.cap.calls, 'call')}.`;
  }
}
