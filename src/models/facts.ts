import type { ModelSetup, Provider } from '../agent/model.ts';

/** When the table below was last checked against the providers' documentation. */
export const FACTS_DATE = '2026-12';

/** Dollars per million tokens. */
export interface Prices {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface ModelFacts extends ModelSetup {
  prices?: Prices;
  /** Every price is multiplied by `factor` for a prompt above this size. */
  longPrompt?: { above: number; factor: number };
  context?: number;
  /** A shorter prefix is never cached. */
  cacheMinimum: number;
  cacheSeconds: number;
}

export type FactOverrides = Record<
  string,
  Partial<Pick<ModelFacts, 'prices' | 'context' | 'cacheMinimum' | 'toolChanges'>>
>;
export type FactsLookup = (id: string) => ModelFacts;

const UNKNOWN = {
  known: false,
  maxTokens: 8192,
  thinks: false,
  toolChanges: 'none',
  cacheMinimum: 1024,
  cacheSeconds: 300,
} as const;

function claude(
  name: string,
  [input, output, cacheRead]: [number, number, number],
  facts: Partial<ModelFacts>,
): ModelFacts {
  const prices = { input, output, cacheRead, cacheWrite: input * 1.25 };
  return {
    ...UNKNOWN,
    id: `claude-${name}`,
    provider: 'anthropic',
    known: true,
    maxTokens: 32_000,
    context: 1_000_000,
    prices,
    ...facts,
  };
}

const CURRENT = { thinks: true, toolChanges: 'add-and-remove', cacheMinimum: 512 } as const;

export const KNOWN_MODELS: readonly ModelFacts[] = [
  claude('sonnet-5-6', [2, 10, 0.1], CURRENT),
  claude('opus-5-6', [4, 20, 0.2], CURRENT),
  claude('fable-5-2', [8, 40, 0.2], CURRENT),
  claude('haiku-5-5', [0.1, 0.5, 0.01], { ...CURRENT, longPrompt: { above: 100_000, factor: 5 } }),
  claude('sonnet-5-5', [2, 10, 0.1], CURRENT),
  claude('opus-5-5', [4, 20, 0.2], CURRENT),
  claude('fable-5-1', [10, 50, 0.25], CURRENT),
  claude('fable-5', [10, 50, 1], CURRENT),
  claude('opus-5', [5, 25, 0.5], { ...CURRENT, thinks: false }),
  claude('sonnet-5', [2, 10, 0.2], { thinks: true }),
  claude('opus-4-8', [5, 25, 0.5], { toolChanges: 'add-and-remove' }),
  claude('opus-4-7', [5, 25, 0.5], { cacheMinimum: 2048 }),
  claude('opus-4-6', [5, 25, 0.5], { cacheMinimum: 4096 }),
  claude('sonnet-4-6', [3, 15, 0.3], {}),
  claude('opus-4-5', [5, 25, 0.5], { cacheMinimum: 4096, context: 200_000 }),
  claude('haiku-4-5', [1, 5, 0.1], { cacheMinimum: 4096, context: 200_000 }),
];

const providerOf = (id: string): Provider => (/^(gpt-|o\d)/.test(id) ? 'openai' : 'anthropic');

export function factsLookup(overrides: FactOverrides = {}): FactsLookup {
  const found = new Map<string, ModelFacts>();
  return (id) => {
    if (!found.has(id)) {
      const undated = id.replace(/-\d{4}-?\d\d-?\d\d$/, '');
      const facts = KNOWN_MODELS.find((model) => model.id === undated) ?? {
        ...UNKNOWN,
        provider: providerOf(id),
      };
      found.set(id, { ...facts, ...(Object.hasOwn(overrides, id) && overrides[id]), id });
    }
    return found.get(id)!;
  };
}

export const DEFAULT_FACTS = factsLookup();

export const setupOf = ({ id, provider, known, maxTokens, thinks, toolChanges }: ModelFacts): ModelSetup => ({
  id,
  provider,
  known,
  maxTokens,
  thinks,
  toolChanges,
});
