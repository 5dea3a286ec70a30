import type { Author, FileChange, FileEntry, Revision } from '../../agent/files.ts';
import type { CommitOptions } from '../store.ts';
import { catchUp, NO_FILES, type Snapshot } from './commit-log.ts';
import { FILE_TABLES, storeCommit } from './commit.ts';
import { writeWorkspace, type Database } from './database.ts';
import { Listeners, type OtherTabs } from './notices.ts';
import { readPacked } from './packs.ts';

/** Options that lightning-fs hands through to the backend. Its calls return nothing, hence the callback. */
export interface WriteOptions extends CommitOptions {
  author: Author;
  expect?: string | null;
  onCommit: (revisions: Revision[]) => void;
}

/**
 * The lightning-fs backend of one workspace. The stock one saves its index half a second after it
 * acknowledges a write; here every write is one durable transaction, and `commit` takes many at once.
 */
export class Backend {
  readonly changed = new Listeners();
  readonly #tab = crypto.randomUUID();
  #snapshot = NO_FILES;

  constructor(
    private readonly database: Database,
    private readonly workspace: string,
    private readonly otherTabs: OtherTabs,
  ) {}

  get entries(): ReadonlyMap<string, FileEntry> {
    return this.#snapshot.entries;
  }

  async writeFile(path: string, bytes: Uint8Array, options: WriteOptions): Promise<void> {
    await this.#change({ kind: 'write', path, bytes }, options);
  }

  async unlink(path: string, options: WriteOptions): Promise<void> {
    await this.#change({ kind: 'delete', path }, options);
  }

  /** lightning-fs calls this after each write. The index is already part of the commit. */
  saveSuperblock(): void {}

  async readVersions(versions: readonly string[]): Promise<Uint8Array[]> {
    return readPacked(this.database.transaction(['packs']), this.workspace, versions);
  }

  async commit(changes: readonly FileChange[], author: Author, options?: CommitOptions): Promise<Revision[]> {
    if (changes.length === 0) return [];
    const { database, workspace } = this;
    let latest = this.#snapshot;
    try {
      const { revisions, snapshot } = await writeWorkspace(
        database,
        workspace,
        FILE_TABLES,
        async (transaction) => {
          latest = await catchUp(transaction, workspace, this.#snapshot);
          return storeCommit(transaction, workspace, latest, { ...options, changes, author, tab: this.#tab });
        },
      );
      latest = snapshot;
      this.otherTabs.tell({ about: 'files', workspace });
      return revisions.map(({ path, before, after }) => ({ path, before, after }));
    } finally {
      // After a conflict too, so that the writer can see what it ran into.
      this.#show(latest);
    }
  }

  async catchUp(): Promise<void> {
    this.#show(await catchUp(this.database.transaction([...FILE_TABLES]), this.workspace, this.#snapshot));
  }

  async #change(change: FileChange, { author, expect, onCommit, ...options }: WriteOptions): Promise<void> {
    onCommit(await this.commit([{ ...change, expect }], author, options));
  }

  #show(snapshot: Snapshot): void {
    if (snapshot.count <= this.#snapshot.count) return;
    this.#snapshot = snapshot;
    this.changed.notify();
  }
}
