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
  /** What the prices of input and of output are multiplied by, for a prompt above this size. */
  longPrompt?: { above: number; input: number; output: number };
  context?: number;
  /** A shorter prefix is never cached. */
  cacheMinimum: number;
  cacheSeconds: number;
}

export type FactOverrides = Record<
  string,
  Partial<Pick<ModelFacts, 'prices' | 'context' | 'cacheMinimum' | 'toolChanges' | 'provider'>>
>;
export type FactsLookup = (id: string) => ModelFacts;

type Rates = [input: number, output: number, cacheRead: number];

const UNKNOWN = {
  known: false,
  maxTokens: 8192,
  thinks: false,
  toolChanges: 'none',
  caching: 'marked',
  cacheMinimum: 1024,
  cacheSeconds: 300,
} as const;

function claude(name: string, [input, output, cacheRead]: Rates, facts: Partial<ModelFacts>): ModelFacts {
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

function gpt(id: string, [input, output, cacheRead]: Rates, facts: Partial<ModelFacts>): ModelFacts {
  const cacheWrite = facts.caching === 'marked' ? input * 1.25 : input;
  return {
    ...UNKNOWN,
    id,
    provider: 'openai',
    known: true,
    maxTokens: 32_000,
    thinks: true,
    toolChanges: 'add',
    caching: 'automatic',
    context: 1_050_000,
    prices: { input, output, cacheRead, cacheWrite },
    ...facts,
  };
}

const TIERED = { longPrompt: { above: 272_000, input: 2, output: 1.5 } };
const SINCE_5_6 = { ...TIERED, caching: 'marked', cacheSeconds: 1800 } as const;

export const KNOWN_MODELS: readonly ModelFacts[] = [
  claude('sonnet-5-6', [2, 10, 0.1], CURRENT),
  claude('opus-5-6', [4, 20, 0.2], CURRENT),
  claude('fable-5-2', [8, 40, 0.2], CURRENT),
  claude('haiku-5-5', [0.1, 0.5, 0.01], { ...CURRENT, longPrompt: { above: 100_000, input: 5, output: 5 } }),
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
  gpt('gpt-6.1-sol', [2, 10, 0.1], SINCE_5_6),
  gpt('gpt-6.1-terra', [1, 5, 0.05], { ...SINCE_5_6, toolChanges: 'none' }),
  gpt('gpt-6-astra', [10, 50, 1], SINCE_5_6),
  gpt('gpt-6-sol', [2, 10, 0.2], SINCE_5_6),
  gpt('gpt-6-luna', [0.1, 0.5, 0.01], SINCE_5_6),
  gpt('gpt-5.6-sol', [4, 20, 0.4], SINCE_5_6),
  gpt('gpt-5.5', [5, 30, 0.5], TIERED),
  gpt('gpt-5.4-mini', [0.75, 4.5, 0.075], { context: 400_000 }),
  gpt('gpt-5', [1.25, 10, 0.125], { context: 400_000 }),
  gpt('gpt-5-mini', [0.25, 2, 0.025], { context: 400_000 }),
  gpt('gpt-4.1', [2, 8, 0.5], { thinks: false, context: 1_047_576 }),
  gpt('o3', [2, 8, 0.5], { context: 200_000 }),
];

function unknownModel(id: string, chosen?: Provider): ModelFacts {
  const provider = chosen ?? (/^(gpt-|o\d)/.test(id) ? 'openai' : 'anthropic');
  return { ...UNKNOWN, id, provider, ...(provider === 'openai' && { caching: 'automatic' }) };
}

export function factsLookup(overrides: FactOverrides = {}): FactsLookup {
  const found = new Map<string, ModelFacts>();
  return (id) => {
    if (!found.has(id)) {
      const undated = id.replace(/-\d{4}-?\d\d-?\d\d$/, '');
      const override = Object.hasOwn(overrides, id) ? overrides[id] : undefined;
      const facts =
        KNOWN_MODELS.find((model) => model.id === undated) ?? unknownModel(id, override?.provider);
      found.set(id, { ...facts, ...override, id });
    }
    return found.get(id)!;
  };
}

export const DEFAULT_FACTS = factsLookup();

export function setupOf(facts: ModelFacts): ModelSetup {
  const { id, provider, known, maxTokens, thinks, caching } = facts;
  // OpenAI has no way to remove a tool, whatever an override says.
  const toolChanges = provider === 'openai' && facts.toolChanges !== 'none' ? 'add' : facts.toolChanges;
  return { id, provider, known, maxTokens, thinks, toolChanges, caching };
}
