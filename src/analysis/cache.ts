import type { Usage } from '../agent/model.ts';
import type { ModelFacts } from '../models/facts.ts';

/** A place where a request asks to be cached: what identifies everything before it, and how long that is. */
export interface Breakpoint {
  key: string;
  tokens: number;
}

export type InputUsage = Omit<Usage, 'output'>;

/**
 * The documented rules of prompt caching: an exact prefix, per model, written only at breakpoints,
 * never below the model's minimum, and forgotten unless it is used again in time.
 */
export class CacheModel {
  readonly #entries = new Map<string, { tokens: number; usedAt: number }>();

  /** The last breakpoint ends the request. One that repeats a key must extend what that key stood for. */
  predict(facts: ModelFacts, breakpoints: readonly Breakpoint[], at: number): InputUsage {
    const total = breakpoints.at(-1)?.tokens ?? 0;
    if (total < facts.cacheMinimum) return { uncached: total, cacheRead: 0, cacheWrite: 0 };
    let cacheRead = 0;
    for (const { key, tokens } of breakpoints) {
      const entry = this.#entries.get(`${facts.id} ${key}`);
      if (entry && at - entry.usedAt <= facts.cacheSeconds * 1000)
        cacheRead = Math.max(cacheRead, Math.min(entry.tokens, tokens));
    }
    return { uncached: 0, cacheRead, cacheWrite: total - cacheRead };
  }

  remember(facts: ModelFacts, breakpoints: readonly Breakpoint[], at: number): void {
    for (const { key, tokens } of breakpoints) {
      if (tokens >= facts.cacheMinimum) this.#entries.set(`${facts.id} ${key}`, { tokens, usedAt: at });
    }
  }
}

export const inputOf = ({ uncached, cacheRead, cacheWrite }: InputUsage): number =>
  uncached + cacheRead + cacheWrite;

/** In dollars, or nothing when the model's prices are unknown. */
export function priceOf(usage: Usage, { prices, longPrompt }: ModelFacts): number | undefined {
  if (!prices) return undefined;
  const factor = longPrompt && inputOf(usage) > longPrompt.above ? longPrompt.factor : 1;
  const { uncached, cacheRead, cacheWrite, output } = usage;
  return (
    (factor *
      (uncached * prices.input +
        cacheRead * prices.cacheRead +
        cacheWrite * prices.cacheWrite +
        output * prices.output)) /
    1e6
  );
}

/** Input tokens weighted by what each costs beside an uncached one. Unknown prices get the usual ratios. */
export function billedInput({ uncached, cacheRead, cacheWrite }: InputUsage, { prices }: ModelFacts): number {
  const [read, write] = prices?.input
    ? [prices.cacheRead / prices.input, prices.cacheWrite / prices.input]
    : [0.1, 1.25];
  return Math.round(uncached + cacheRead * read + cacheWrite * write);
}
