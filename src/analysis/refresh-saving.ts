import type { EventOf } from '../agent/events.ts';
import { formatNotice } from '../agent/wording.ts';
import { priceOf } from './cache.ts';
import type { ThreadView } from './thread-view.ts';
import { estimateTokens } from './tokens.ts';

/** What `refresh: append` would have saved at the call after a refresh that replaced the catalog. */
export function savingFromAppend(
  { events, calls, facts }: ThreadView,
  index: number,
): { tokens: number; cost?: number } | undefined {
  const before = calls.findLast(({ event, reply }) => event < index && reply);
  const after = calls.find(({ event, reply }) => event > index && reply);
  if (
    !before ||
    after?.cacheBreak?.cause !== 'catalog' ||
    after.at - before.at > facts(after.prompt.model.id).cacheSeconds * 1000
  )
    return undefined;
  const model = facts(after.prompt.model.id);
  const { diff } = events[index] as EventOf<'scan'>;
  const added = after.total - after.sizes.catalog - (before.total - before.sizes.catalog);
  const cacheWrite = Math.max(0, added) + estimateTokens(formatNotice(diff) ?? '');
  const appended = priceOf(
    { uncached: 0, cacheRead: before.total, cacheWrite, output: after.usage.output },
    model,
  );
  const tokens = before.total - after.usage.cacheRead;
  if (tokens <= 0 || before.total < model.cacheMinimum) return undefined;
  return { tokens, cost: appended === undefined ? undefined : after.cost! - appended };
}
