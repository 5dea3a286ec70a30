import type { ThreadEvent } from '../../agent/events.ts';
import type { Revision } from '../../agent/files.ts';
import { Thread } from '../../agent/thread.ts';
import { viewOf, type ThreadView } from '../../analysis/thread-view.ts';
import type { FactsLookup } from '../../models/facts.ts';
import type { HistoryEntry, ThreadInfo, Workspace } from '../../workspace/store.ts';

export interface Attempt {
  /** Counted from 1. */
  number: number;
  info: ThreadInfo;
  view: ThreadView;
  /** What happened to the files between the attempt before and this one. */
  changes: Revision[];
}

function netChanges(history: HistoryEntry[], from: number, to: number): Revision[] {
  const changes = new Map<string, Revision>();
  for (const { path, before, after, at } of history) {
    if (at > from && at <= to)
      changes.set(path, { path, before, after: changes.has(path) ? changes.get(path)!.after : after });
  }
  return [...changes.values()].filter(({ before, after }) => before !== after);
}

export async function loadAttempts(
  { files, threads }: Workspace,
  group: readonly ThreadInfo[],
  facts: FactsLookup,
): Promise<Attempt[]> {
  const history = await files.history();
  const loaded = await Promise.all(
    group.map(async (info) => {
      const events = (await threads.load(info.id)) as ThreadEvent[];
      const began =
        events.slice(info.attempt?.from).find(({ type }) => type === 'message')?.at ?? info.created;
      return { info, view: viewOf(new Thread(events), facts), began };
    }),
  );
  return loaded
    .sort((a, b) => a.began - b.began)
    .map(({ info, view, began }, index) => ({
      number: index + 1,
      info,
      view,
      changes: netChanges(history, loaded[index - 1]?.began ?? began, began),
    }));
}
