import type { HistoryEntry } from '../store.ts';
import type { Commit } from './commit-log.ts';

const PAUSE_MS = 20_000;
const LONGEST_BURST_MS = 120_000;
/** A save that adds or removes more bytes than this is a paste or a cut, not typing. */
const TYPED_BYTES = 40;

/**
 * The changes in `commits`, newest first. A burst of typing shows as one change, which ends at a
 * pause, a paste, a cut or anyone else's change: the moments that a person would go back to.
 */
export function historyOf(commits: readonly Commit[], only?: string): HistoryEntry[] {
  const entries = new Set<HistoryEntry>();
  const latest = new Map<string, { entry: HistoryEntry; size: number; typingSince?: number }>();

  for (const { author, at, revisions } of commits) {
    for (const { path, before, after, size } of revisions) {
      if ((only !== undefined && path !== only) || before === after) continue;
      const last = latest.get(path);
      const isEdit = author === 'user' && revisions.length === 1 && before && after;
      const isTyping = isEdit && last && Math.abs(size - last.size) <= TYPED_BYTES;
      const entry: HistoryEntry = { path, before, after, author, at };
      let typingSince = isTyping ? at : undefined;
      if (isTyping && at - last.entry.at < PAUSE_MS && at - (last.typingSince ?? 0) < LONGEST_BURST_MS) {
        entries.delete(last.entry);
        entry.before = last.entry.before;
        typingSince = last.typingSince;
      }
      entries.add(entry);
      latest.set(path, { entry, size, typingSince });
    }
  }
  return [...entries].reverse();
}
