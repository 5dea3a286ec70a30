import { CALL_LIMIT } from '../agent/settings.ts';
import { formatDefinition } from '../agent/prompt-builder.ts';
import { priceOf } from '../analysis/cache.ts';
import { catalogTokens } from '../analysis/catalog-size.ts';
import { estimateTokens, sum } from '../analysis/tokens.ts';
import type { ModelFacts } from '../models/facts.ts';
import type { Snapshot } from '../runtime/snapshot.ts';
import { BUILT_IN } from '../tools/built-in.ts';
import type { Trial } from './test-bed.ts';
import type { Sampling } from './trial.ts';

// Round figures for a typical thread. They shape the estimate alone: the cap does not rest on them.
const CALLS_PER_MESSAGE = 5;
const REPLY_TOKENS = 300;
const TOKENS_ADDED_BY_A_CALL = 1000;
const PREAMBLE_TOKENS = 500;
const QUESTION = { uncached: 4000, cacheRead: 0, cacheWrite: 0, output: 1000 };

export interface Estimate {
  calls: number;
  mostCalls: number;
  /** Missing when the model's prices are unknown. */
  dollars?: number;
}

/** `questions` counts further calls outside any thread, such as for drafting. */
export function estimateTrials(
  trials: readonly Pick<Trial, 'test'>[],
  { settings, scan }: Snapshot,
  facts: ModelFacts,
  { queryCalls }: Sampling,
  questions = 0,
): Estimate {
  const fixed =
    PREAMBLE_TOKENS + estimateTokens(settings.instructions + BUILT_IN.map(formatDefinition).join(''));
  const listed = fixed + catalogTokens(scan.skills);
  const given = fixed + catalogTokens(scan.skills, settings.disclosure === 'eager');
  const costs: number[] = [];
  let mostCalls = 0;
  for (const { test } of trials) {
    const isQuery = test.kind === 'query';
    const start = isQuery ? listed : given;
    // A query that should not trigger is often taken by another skill, and then goes on.
    const calls = isQuery
      ? Math.min(test.shouldTrigger ? 1 : 2, queryCalls)
      : test.messages.length * CALLS_PER_MESSAGE;
    mostCalls += isQuery ? queryCalls : test.messages.length * CALL_LIMIT;
    if (test.kind === 'eval' && test.statements.length > 0) questions++;
    for (let call = 0; call < calls; call++) {
      const added = call === 0 ? Math.ceil(test.messages.join('').length / 4) : TOKENS_ADDED_BY_A_CALL;
      const total = start + call * TOKENS_ADDED_BY_A_CALL + (call === 0 ? added : 0);
      const cacheRead = costs.length === 0 || start < facts.cacheMinimum ? 0 : total - added;
      const usage = { uncached: 0, cacheRead, cacheWrite: total - cacheRead, output: REPLY_TOKENS };
      costs.push(priceOf(usage, facts) ?? 0);
    }
  }
  return {
    calls: costs.length + questions,
    mostCalls: mostCalls + questions,
    dollars: facts.prices && sum(costs) + questions * priceOf(QUESTION, facts)!,
  };
}
