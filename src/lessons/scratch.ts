import type { Author, FileChange, Revision } from '../agent/files.ts';
import { MemoryFiles, writesOf } from '../agent/memory-files.ts';
import { compareText } from '../skills/text.ts';
import { Listeners } from '../workspace/storage/notices.ts';
import {
  ThreadConflictError,
  type HistoryEntry,
  type RecordStore,
  type ThreadInfo,
  type ThreadStore,
  type Unsubscribe,
  type Workspace,
  type WorkspaceFiles,
} from '../workspace/store.ts';
import { scratchId } from './scratch-id.ts';

class ScratchFiles extends MemoryFiles implements WorkspaceFiles {
  readonly #changed = new Listeners();
  readonly #history: HistoryEntry[] = [];

  override async commit(changes: readonly FileChange[], author: Author = 'user'): Promise<Revision[]> {
    const revisions = await super.commit(changes);
    for (const revision of revisions) this.#history.push({ ...revision, author, at: Date.now() });
    this.#changed.notify();
    return revisions;
  }

  history(path?: string): Promise<HistoryEntry[]> {
    return Promise.resolve(this.#history.filter((entry) => !path || entry.path === path).reverse());
  }

  subscribe(listener: () => void): Unsubscribe {
    return this.#changed.add(listener);
  }
}

function scratchThreads(): ThreadStore {
  const logs = new Map<string, { info: ThreadInfo; events: readonly unknown[] }>();
  return {
    list: () =>
      Promise.resolve([...logs.values()].map(({ info }) => info).sort((a, b) => b.updated - a.updated)),
    load: (id, from = 0) => Promise.resolve(logs.get(id)?.events.slice(from) ?? []),
    append(info, from, events) {
      const before = logs.get(info.id)?.events ?? [];
      if (before.length !== from) return Promise.reject(new ThreadConflictError());
      logs.set(info.id, { info, events: [...before, ...events] });
      return Promise.resolve();
    },
    delete: (id) => Promise.resolve(void logs.delete(id)),
    // No other tab can see these threads.
    subscribe: () => () => undefined,
  };
}

function scratchRecords(onPut: () => void): RecordStore {
  const values = new Map<string, unknown>();
  const keysUnder = (prefix: string): string[] =>
    [...values.keys()].filter((key) => key.startsWith(prefix)).sort(compareText);
  return {
    get: (key) => Promise.resolve(values.get(key)),
    list: (prefix) => Promise.resolve(keysUnder(prefix).map((key) => values.get(key))),
    put(records) {
      for (const [key, value] of records) values.set(key, structuredClone(value));
      return Promise.resolve(onPut());
    },
    delete: (prefix) => Promise.resolve(keysUnder(prefix).forEach((key) => values.delete(key))),
  };
}

/** A workspace that touches no storage. `onRecord` fires when something, such as a test result, is recorded in it. */
export async function openScratch(
  { slug, name, files: contents }: { slug: string; name: string; files: Record<string, string> },
  onRecord: () => void = () => undefined,
): Promise<Workspace> {
  const files = new ScratchFiles();
  await files.commit(writesOf(contents), 'import');
  return {
    info: { id: scratchId(slug), name, created: Date.now() },
    files,
    threads: scratchThreads(),
    records: scratchRecords(onRecord),
    close: () => undefined,
  };
}
