import { ConflictError, type Author, type FileChange } from '../../agent/files.ts';
import { resolvePath } from '../../skills/paths.ts';
import type { CommitOptions } from '../store.ts';
import { appendCommit, applyRevision, findClash, type SizedRevision, type Snapshot } from './commit-log.ts';
import { rollBack, type Transaction } from './database.ts';
import { isTyping } from './history.ts';
import { Packer, readPacked, shrink } from './packs.ts';

export const FILE_TABLES = ['commits', 'snapshots', 'packs'] as const;

export interface CommitRequest extends CommitOptions {
  changes: readonly FileChange[];
  author: Author;
  /** Tells one tab's typing from another's. */
  tab?: string;
}

/** Checks and stores `changes` on top of `current`, which must have been read in this transaction. */
export async function storeCommit(
  transaction: Transaction,
  workspace: string,
  current: Snapshot,
  request: CommitRequest,
): Promise<{ revisions: SizedRevision[]; snapshot: Snapshot }> {
  const { changes, author, signal } = request;
  signal?.addEventListener('abort', () => rollBack(transaction));
  const linkedSizes = await sizesOfLinks(transaction, workspace, current, changes);
  const entries = new Map(current.entries);
  const packer = new Packer();
  const at = Date.now();
  const revisions: SizedRevision[] = [];
  let typist: string | undefined;

  for (const change of changes) {
    const { path, expect } = change;
    if (path === '/' || path !== resolvePath(path))
      throw new Error(`${path} is not the full path of a file.`);
    const before = entries.get(path)?.version;
    if (expect !== undefined && expect !== (before ?? null)) throw new ConflictError(path);
    let revision: SizedRevision = { path, before, size: 0 };
    if (change.kind === 'link') {
      revision = { path, before, after: change.version, size: linkedSizes.get(change.version)! };
    } else if (change.kind === 'write') {
      const { bytes } = change;
      const edit =
        before && changes.length === 1 ? await shrink(transaction, workspace, before, bytes) : undefined;
      if (
        edit &&
        author === 'user' &&
        isTyping(entries.get(path)!.size - edit.kept, bytes.length - edit.kept)
      ) {
        typist = request.tab;
      }
      revision = { path, before, after: packer.add(edit?.content ?? bytes), size: bytes.length };
    }
    applyRevision(entries, revision, at);
    revisions.push(revision);
  }

  const clash = revisions.some(({ before, after }) => after && !before) && findClash(entries);
  if (clash) throw new Error(`${clash} cannot be both a file and a folder.`);

  const snapshot = { count: current.count + 1, entries };
  await packer.save(transaction, workspace, request);
  signal?.throwIfAborted();
  await appendCommit(transaction, workspace, { author, at, revisions, typist }, snapshot);
  return { revisions, snapshot };
}

/** A move links versions that are in use, whose sizes are known. Only a restore has to read. */
async function sizesOfLinks(
  transaction: Transaction,
  workspace: string,
  { entries }: Snapshot,
  changes: readonly FileChange[],
): Promise<Map<string, number>> {
  const linked = changes.flatMap((change) => (change.kind === 'link' ? [change.version] : []));
  const sizes = new Map<string, number>();
  if (linked.length === 0) return sizes;
  for (const { version, size } of entries.values()) sizes.set(version, size);
  const earlier = linked.filter((version) => !sizes.has(version));
  const contents = await readPacked(transaction, workspace, earlier);
  earlier.forEach((version, index) => sizes.set(version, contents[index]!.length));
  return sizes;
}
