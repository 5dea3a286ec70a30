import LightningFs from '@isomorphic-git/lightning-fs';
import type { Author, FileChange, FileEntry, Revision } from '../../agent/files.ts';
import type { CommitOptions, HistoryEntry, Unsubscribe, WorkspaceFiles } from '../store.ts';
import type { Backend, WriteOptions } from './backend.ts';
import { keysUnder, type Database } from './database.ts';
import { historyOf } from './history.ts';

/** The types of lightning-fs know neither its `backend` option nor that options reach the backend. */
type FileSystem = Pick<Backend, 'writeFile' | 'unlink'>;

/** Saves and deletes of one file go through lightning-fs. It has no batches, so those go to its backend. */
export class StoredFiles implements WorkspaceFiles {
  readonly #fs: FileSystem;
  #lastCommit: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly workspace: string,
    private readonly backend: Backend,
  ) {
    this.#fs = new LightningFs(workspace, { backend } as LightningFs.Options)
      .promises as unknown as FileSystem;
  }

  get entries(): ReadonlyMap<string, FileEntry> {
    return this.backend.entries;
  }

  readVersions(versions: readonly string[]): Promise<Uint8Array[]> {
    return this.backend.readVersions(versions);
  }

  /** Commits are stored in the order in which they were asked for, whichever way they go. */
  commit(changes: readonly FileChange[], author: Author, options?: CommitOptions): Promise<Revision[]> {
    const run = (): Promise<Revision[]> => this.#commit(changes, author, options);
    const commit = this.#lastCommit.then(run, run);
    this.#lastCommit = commit;
    return commit;
  }

  async history(path?: string): Promise<HistoryEntry[]> {
    return historyOf(await this.database.getAll('commits', keysUnder([this.workspace])), path);
  }

  subscribe(listener: () => void): Unsubscribe {
    return this.backend.changed.add(listener);
  }

  async #commit(
    changes: readonly FileChange[],
    author: Author,
    options?: CommitOptions,
  ): Promise<Revision[]> {
    const [change] = changes;
    if (!change || changes.length > 1 || change.kind === 'link')
      return this.backend.commit(changes, author, options);
    let revisions: Revision[] = [];
    const write: WriteOptions = {
      ...options,
      author,
      expect: change.expect,
      onCommit: (made) => (revisions = made),
    };
    await (change.kind === 'write'
      ? this.#fs.writeFile(change.path, change.bytes, write)
      : this.#fs.unlink(change.path, write));
    return revisions;
  }
}
