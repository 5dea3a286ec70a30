import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb';
import type { ThreadInfo, WorkspaceInfo } from '../store.ts';
import type { Commit, Snapshot } from './commit-log.ts';
import type { Pack } from './packs.ts';

const NAME = 'skillscope';
const VERSION = 1;

/** Outside `workspaces`, every key is an array that starts with a workspace's id. */
interface Schema extends DBSchema {
  workspaces: { key: string; value: WorkspaceInfo };
  commits: { key: [workspace: string, count: number]; value: Commit };
  snapshots: { key: [workspace: string]; value: Snapshot };
  packs: { key: [workspace: string, pack: string]; value: Pack };
  threads: { key: [workspace: string, thread: string]; value: { info: ThreadInfo; length: number } };
  /** One row for each append, under the length that the log had after it. */
  events: { key: [workspace: string, thread: string, length: number]; value: readonly unknown[] };
  records: { key: [workspace: string, key: string]; value: unknown };
}

export type Database = IDBPDatabase<Schema>;
export type Table = StoreNames<Schema>;
export type Transaction<Mode extends IDBTransactionMode = 'readwrite'> = IDBPTransaction<
  Schema,
  Table[],
  Mode
>;
export type Reading = Transaction<'readonly' | 'readwrite'>;

export const WORKSPACE_TABLES = ['commits', 'snapshots', 'packs', 'threads', 'events', 'records'] as const;

export async function openDatabase(): Promise<Database> {
  const database = await openDB<Schema>(NAME, VERSION, {
    upgrade(created) {
      for (const table of ['workspaces', ...WORKSPACE_TABLES] as const) created.createObjectStore(table);
    },
    // A newer Skillscope in another tab cannot upgrade the database while this one holds it.
    blocking: () => database.close(),
  });
  return database;
}

/** Every key that starts with `prefix` and, if `after` is given, goes on with a greater number. */
export const keysUnder = (prefix: readonly string[], after?: number): IDBKeyRange =>
  // An array sorts after every number and string.
  IDBKeyRange.bound(after === undefined ? prefix : [...prefix, after], [...prefix, []], after !== undefined);

/** Runs `work` in one transaction: it is on disk when this resolves, and undone if anything throws. */
export async function write<Result>(
  database: Database,
  tables: readonly Table[],
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  let transaction: Transaction | undefined;
  try {
    transaction = database.transaction([...tables], 'readwrite', { durability: 'strict' });
    const [result] = await Promise.all([work(transaction), transaction.done]);
    askToPersist();
    return result;
  } catch (error) {
    const cause = transaction?.error ?? error;
    if (transaction) rollBack(transaction);
    throw explain(cause);
  }
}

export function rollBack(transaction: Transaction): void {
  try {
    transaction.abort();
  } catch {
    // It has already ended, one way or the other.
  }
}

/** Like `write`, but refuses if another tab has deleted the workspace. */
export const writeWorkspace = <Result>(
  database: Database,
  workspace: string,
  tables: readonly Table[],
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> =>
  write(database, ['workspaces', ...tables], async (transaction) => {
    await requireWorkspace(transaction, workspace);
    return work(transaction);
  });

export async function requireWorkspace(transaction: Reading, id: string): Promise<WorkspaceInfo> {
  const info = await transaction.objectStore('workspaces').get(id);
  if (!info) throw new Error('This workspace has been deleted.');
  return info;
}

const MESSAGES: Record<string, string> = {
  QuotaExceededError:
    'The browser’s storage is full, so this was not saved. Delete a workspace or free some disk space, then try again.',
  InvalidStateError:
    'The browser has closed its storage, so this was not saved. Copy your work, then reload.',
  VersionError: 'Your workspaces were saved by a newer Skillscope. Reload the page to get it.',
};

export function explain(cause: unknown): unknown {
  const message = MESSAGES[(cause as Error | undefined)?.name ?? ''];
  return message ? new Error(message, { cause }) : cause;
}

let askedToPersist = false;

/** Firefox asks the person, so this waits until they have done something worth keeping. */
function askToPersist(): void {
  if (askedToPersist || !globalThis.navigator?.userActivation?.hasBeenActive) return;
  askedToPersist = true;
  // A refusal changes nothing: the data is stored either way.
  navigator.storage?.persist().catch(() => false);
}
