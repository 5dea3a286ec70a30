import type { RecordStore } from '../store.ts';
import { write, writeWorkspace, type Database } from './database.ts';

export function recordStore(database: Database, workspace: string): RecordStore {
  const startingWith = (prefix: string): IDBKeyRange =>
    IDBKeyRange.bound([workspace, prefix], [workspace, `${prefix}\uffff`]);

  return {
    get: (key) => database.get('records', [workspace, key]),
    list: (prefix) => database.getAll('records', startingWith(prefix)),
    put: (records) =>
      writeWorkspace(database, workspace, ['records'], async (transaction) => {
        const table = transaction.objectStore('records');
        await Promise.all(records.map(async ([key, value]) => table.put(value, [workspace, key])));
      }),
    delete: (prefix) =>
      write(database, ['records'], (transaction) =>
        transaction.objectStore('records').delete(startingWith(prefix)),
      ),
  };
}
