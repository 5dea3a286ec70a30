import { SnapshotReader, type Snapshot } from '../../runtime/snapshot.ts';
import type { ThreadInfo, Unsubscribe, Workspace, WorkspaceFiles } from '../../workspace/store.ts';
import { toasts } from './toasts.svelte.ts';

/** The open workspace, as state that follows its files and threads. */
export class WorkspaceState {
  #snapshot: Snapshot;
  #threads: readonly ThreadInfo[];
  readonly #subscriptions: Unsubscribe[];

  private constructor(
    readonly stored: Workspace,
    readonly reader: SnapshotReader,
    snapshot: Snapshot,
    threads: ThreadInfo[],
  ) {
    this.#snapshot = $state.raw(snapshot);
    this.#threads = $state.raw(threads);
    this.#subscriptions = [
      stored.files.subscribe(() => void this.settle().catch(toasts.fail)),
      stored.threads.subscribe(() => void this.listThreads()),
    ];
  }

  static async open(stored: Workspace): Promise<WorkspaceState> {
    const reader = new SnapshotReader(stored.files);
    const [snapshot, threads] = await Promise.all([reader.read(), stored.threads.list()]);
    return new WorkspaceState(stored, reader, snapshot, threads);
  }

  get id(): string {
    return this.stored.info.id;
  }

  get name(): string {
    return this.#snapshot.settings.name ?? this.stored.info.name;
  }

  get files(): WorkspaceFiles {
    return this.stored.files;
  }

  /** The entries, settings, tool files and scan. It trails a commit by the time that parsing takes. */
  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  get threads(): readonly ThreadInfo[] {
    return this.#threads;
  }

  /** Resolves once `snapshot` reflects every commit so far. */
  async settle(): Promise<void> {
    this.#snapshot = await this.reader.read();
  }

  async listThreads(): Promise<void> {
    this.#threads = await this.stored.threads.list();
  }

  close(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.stored.close();
  }
}
