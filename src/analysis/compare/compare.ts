import type { ThreadState } from '../../agent/thread-state.ts';
import type { Call } from '../../agent/thread.ts';
import { billedInput } from '../cache.ts';
import { catalogTokens } from '../catalog-size.ts';
import { Ledger, totalCost, type BilledCall, type Padding } from '../ledger.ts';
import type { ThreadView } from '../thread-view.ts';
import { sum, tokensIn, tokensOfBytes } from '../tokens.ts';
import { reenact, STRATEGIES, type Strategy } from './reenact.ts';

export const STRATEGY_NAMES: Record<Strategy, string> = {
  eager: 'Everything up front',
  'tool-list': 'Progressive, tool list',
  inline: 'Progressive, inline',
  pinned: 'Skills pinned',
};

export interface Outcome {
  /** The tokens of the largest prompt. */
  context: number;
  /** False when that is more than the model takes. */
  fits: boolean;
  calls: number;
  /** Input tokens, each weighted by its price beside an uncached one. */
  billed: number;
  cost?: number;
}

export type Projection = Record<Strategy, Outcome>;

export interface Comparison {
  /** How many skills the thread's system prompt really lists. */
  skillCount: number;
  /** False when the thread's model takes no tools mid-conversation, which makes `inline` hypothetical. */
  inlineAvailable: boolean;
  /** Added skills are like the average one, and never used. With `warm`, conversations share their cached start. */
  project(skillCount: number, warm?: boolean): Projection;
}

export function outcomeOf(calls: readonly BilledCall[], { facts }: Pick<ThreadView, 'facts'>): Outcome {
  return {
    context: calls.reduce((most, { total }) => Math.max(most, total), 0),
    fits: calls.every(({ total, prompt }) => total <= (facts(prompt.model.id).context ?? Infinity)),
    calls: calls.length,
    billed: sum(calls.map(({ usage, prompt }) => billedInput(usage, facts(prompt.model.id)))),
    cost: totalCost(calls),
  };
}

const unseenTokens = new WeakMap<ThreadState['catalog'], number>();

/** The thread holds only the size of instructions that were never loaded. */
function unseenIn({ catalog, upFront }: ThreadState): number {
  if (!unseenTokens.has(catalog)) {
    const unseen = [...catalog.values()].filter(({ hidden, path }) => !hidden && !upFront?.has(path));
    unseenTokens.set(catalog, tokensOfBytes(sum(unseen.map(({ bodyBytes }) => bodyBytes))));
  }
  return unseenTokens.get(catalog)!;
}

/** Everything comes from the thread's events, by estimated tokens and the documented cache rules. */
export function compareStrategies(view: ThreadView): Comparison {
  const calls = new Map<Strategy, readonly Call[]>(
    STRATEGIES.map((strategy) => [strategy, reenact(view, strategy).calls]),
  );
  const skills = [...view.state.catalog.values()].filter(({ hidden }) => !hidden);
  const eager = calls.get('eager')!.at(-1);
  const boundTools = eager?.prompt.tools.filter(({ title }) => eager.state.disclosed.has(title)) ?? [];
  const average = (tokens: number): number => tokens / (skills.length || 1);
  const [entry, whole, tools] = [
    catalogTokens(skills),
    catalogTokens(skills, true),
    tokensIn(boundTools),
  ].map(average) as [number, number, number];

  function project(skillCount: number, warm = false): Projection {
    const added = skillCount - skills.length;
    const outcome = (strategy: Strategy): Outcome => {
      const padding: Padding = ({ state }) =>
        strategy === 'eager'
          ? { tools: Math.round(added * tools), system: Math.round(added * whole) + unseenIn(state) }
          : { tools: 0, system: Math.round(added * entry) };
      return outcomeOf(new Ledger(view.facts, padding, warm).bill(calls.get(strategy)!), view);
    };
    return Object.fromEntries(STRATEGIES.map((strategy) => [strategy, outcome(strategy)])) as Projection;
  }

  return {
    skillCount: skills.length,
    inlineAvailable: view.state.setup?.model.toolChanges !== 'none',
    project,
  };
}

/** What `strategy` costs beside everything up front: below 1 is a saving. Billed tokens stand in for an unknown price. */
export function costRatio(projection: Projection, strategy: Strategy): number {
  const [mine, eager] = [projection[strategy], projection.eager];
  return mine.cost && eager.cost ? mine.cost / eager.cost : mine.billed / eager.billed;
}
