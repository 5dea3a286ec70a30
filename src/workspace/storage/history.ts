import type { HistoryEntry } from '../store.ts';
import type { Commit } from './commit-log.ts';

const PAUSE_MS = 20_000;
const LONGEST_BURST_MS = 120_000;

/** By the bytes that a save removes and adds. More than this is a cut, a paste or a rewrite. */
export const isTyping = (removed: number, added: number): boolean => removed <= 30 && added <= 200;

/**
 * The changes in `commits`, newest first. A burst of typing shows as one change, which ends at a
 * pause or at any other kind of change: the moments that a person would go back to.
 */
export function historyOf(commits: readonly Commit[], only?: string): HistoryEntry[] {
  const entries = new Set<HistoryEntry>();
  const latest = new Map<string, { entry: HistoryEntry; since: number; typist?: string }>();

  for (const { author, at, revisions, typist } of commits) {
    for (const { path, before, after } of revisions) {
      if ((only !== undefined && path !== only) || before === after) continue;
      const last = latest.get(path);
      const goesOn =
        typist &&
        typist === last?.typist &&
        at - last.entry.at < PAUSE_MS &&
        at - last.since < LONGEST_BURST_MS;
      if (goesOn) entries.delete(last.entry);
      const entry = { path, before: goesOn ? last.entry.before : before, after, author, at };
      entries.add(entry);
      latest.set(path, { entry, since: goesOn ? last.since : at, typist });
    }
  }
  return [...entries].reverse();
}
