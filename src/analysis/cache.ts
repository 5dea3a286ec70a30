import type { Usage } from '../agent/model.ts';
import type { ModelFacts } from '../models/facts.ts';

/** A place where a request asks to be cached: what identifies everything before it, and how long that is. */
export interface Breakpoint {
  key: string;
  tokens: number;
}

export type InputUsage = Omit<Usage, 'output'>;

/** An automatic cache is read in whole blocks of this many tokens. */
const BLOCK = 128;

/** A request to OpenAI cannot mark the end of its tool list. */
const usable = (
  { provider, caching }: ModelFacts,
  breakpoints: readonly Breakpoint[],
): readonly Breakpoint[] =>
  provider === 'openai' && caching === 'marked' ? breakpoints.slice(1) : breakpoints;

/**
 * The documented rules of prompt caching: an exact prefix, per model, never below the model's minimum,
 * and forgotten unless it is used again in time. A marked cache is written only at breakpoints, for a fee.
 * An automatic one is written for free, and may also match between breakpoints, which is not predicted.
 */
export class CacheModel {
  readonly #entries = new Map<string, { tokens: number; usedAt: number }>();

  /**
   * The breakpoints end the tool list, the system prompt and the request.
   * One that repeats a key must extend what that key stood for.
   */
  predict(facts: ModelFacts, breakpoints: readonly Breakpoint[], at: number): InputUsage {
    const total = breakpoints.at(-1)?.tokens ?? 0;
    if (total < facts.cacheMinimum) return { uncached: total, cacheRead: 0, cacheWrite: 0 };
    let cacheRead = 0;
    for (const { key, tokens } of usable(facts, breakpoints)) {
      const entry = this.#entries.get(`${facts.id} ${key}`);
      if (entry && at - entry.usedAt <= facts.cacheSeconds * 1000)
        cacheRead = Math.max(cacheRead, Math.min(entry.tokens, tokens));
    }
    if (facts.caching === 'marked') return { uncached: 0, cacheRead, cacheWrite: total - cacheRead };
    cacheRead -= cacheRead % BLOCK;
    return { uncached: total - cacheRead, cacheRead, cacheWrite: 0 };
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
  const factors = longPrompt && inputOf(usage) > longPrompt.above ? longPrompt : { input: 1, output: 1 };
  const { uncached, cacheRead, cacheWrite, output } = usage;
  const input = uncached * prices.input + cacheRead * prices.cacheRead + cacheWrite * prices.cacheWrite;
  return (input * factors.input + output * prices.output * factors.output) / 1e6;
}

/** Input tokens weighted by what each costs beside an uncached one. Unknown prices get the usual ratios. */
export function billedInput({ uncached, cacheRead, cacheWrite }: InputUsage, { prices }: ModelFacts): number {
  const [read, write] = prices?.input
    ? [prices.cacheRead / prices.input, prices.cacheWrite / prices.input]
    : [0.1, 1.25];
  return Math.round(uncached + cacheRead * read + cacheWrite * write);
}
