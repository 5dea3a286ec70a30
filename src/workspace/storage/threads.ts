import { ThreadConflictError, type ThreadStore } from '../store.ts';
import { keysUnder, write, writeWorkspace, type Database } from './database.ts';
import type { OtherTabs } from './notices.ts';

const TABLES = ['threads', 'events'] as const;

export const threadStore = (database: Database, workspace: string, otherTabs: OtherTabs): ThreadStore => ({
  async list() {
    const rows = await database.getAll('threads', keysUnder([workspace]));
    return rows.map(({ info }) => info).sort((a, b) => b.updated - a.updated);
  },

  async load(id, from = 0) {
    const transaction = database.transaction(TABLES);
    const [thread, appends] = await Promise.all([
      transaction.objectStore('threads').get([workspace, id]),
      transaction.objectStore('events').getAll(keysUnder([workspace, id], from)),
    ]);
    // The first of these appends may have begun before `from`.
    return thread ? appends.flat().slice(from - thread.length) : [];
  },

  async append(info, from, events) {
    await writeWorkspace(database, workspace, TABLES, async (transaction) => {
      const threads = transaction.objectStore('threads');
      const stored = await threads.get([workspace, info.id]);
      if ((stored?.length ?? 0) !== from) throw new ThreadConflictError();
      const length = from + events.length;
      await Promise.all([
        events.length > 0 && transaction.objectStore('events').add(events, [workspace, info.id, length]),
        threads.put({ info, length }, [workspace, info.id]),
      ]);
    });
    otherTabs.tell({ about: 'thread', workspace, thread: info.id });
  },

  async delete(id) {
    await write(database, TABLES, (transaction) =>
      Promise.all(TABLES.map((table) => transaction.objectStore(table).delete(keysUnder([workspace, id])))),
    );
    otherTabs.tell({ about: 'thread', workspace, thread: id });
  },

  subscribe: (listener) =>
    otherTabs.add((notice) => {
      if (notice.about === 'thread' && notice.workspace === workspace) listener(notice.thread);
    }),
});
