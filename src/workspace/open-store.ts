import { Backend } from './storage/backend.ts';
import { NO_FILES } from './storage/commit-log.ts';
import { FILE_TABLES, storeCommit } from './storage/commit.ts';
import {
  explain,
  keysUnder,
  openDatabase,
  requireWorkspace,
  WORKSPACE_TABLES,
  write,
  type Database,
} from './storage/database.ts';
import { Listeners, OtherTabs } from './storage/notices.ts';
import { recordStore } from './storage/records.ts';
import { StoredFiles } from './storage/stored-files.ts';
import { threadStore } from './storage/threads.ts';
import type { Store } from './store.ts';

/** Where the browser blocks IndexedDB, the same code runs on an IndexedDB that lives in memory. */
export async function openStore(): Promise<Store> {
  try {
    return storeOn(await openDatabase(), true);
  } catch (error) {
    // The workspaces are there, and an empty library would suggest that they are gone.
    if ((error as Error).name === 'VersionError') throw explain(error);
    await import('fake-indexeddb/auto');
    return storeOn(await openDatabase(), false);
  }
}

function storeOn(database: Database, durable: boolean): Store {
  const otherTabs = new OtherTabs(durable);
  const listChanged = new Listeners();
  otherTabs.add(({ about }) => about === 'workspaces' && listChanged.notify());

  function announce(): void {
    listChanged.notify();
    otherTabs.tell({ about: 'workspaces' });
  }

  return {
    durable,

    list: async () => (await database.getAll('workspaces')).sort((a, b) => a.created - b.created),

    async create(name, changes, options) {
      const info = { id: crypto.randomUUID(), name, created: Date.now() };
      await write(database, ['workspaces', ...FILE_TABLES], async (transaction) => {
        await transaction.objectStore('workspaces').add(info, info.id);
        await storeCommit(transaction, info.id, NO_FILES, { ...options, changes, author: 'import' });
      });
      announce();
      return info;
    },

    async open(id) {
      const info = await requireWorkspace(database.transaction(['workspaces']), id);
      const backend = new Backend(database, id, otherTabs);
      const close = otherTabs.add((notice) => {
        if (notice.about === 'files' && notice.workspace === id) void backend.catchUp();
      });
      await backend.catchUp();
      return {
        info,
        files: new StoredFiles(database, id, backend),
        threads: threadStore(database, id, otherTabs),
        records: recordStore(database, id),
        close,
      };
    },

    async rename(id, name) {
      await write(database, ['workspaces'], async (transaction) => {
        const info = await requireWorkspace(transaction, id);
        await transaction.objectStore('workspaces').put({ ...info, name }, id);
      });
      announce();
    },

    async delete(id) {
      await write(database, ['workspaces', ...WORKSPACE_TABLES], (transaction) =>
        Promise.all([
          transaction.objectStore('workspaces').delete(id),
          ...WORKSPACE_TABLES.map((table) => transaction.objectStore(table).delete(keysUnder([id]))),
        ]),
      );
      announce();
    },

    subscribe: (listener) => listChanged.add(listener),
  };
}
