import type { FileChange, Revision } from '../../agent/files.ts';
import { AGENT_FILE } from '../../agent/settings.ts';
import { decodeText } from '../../skills/text.ts';
import { parseAgentFile } from '../agent-file.ts';
import type { CommitOptions, Store, WorkspaceFiles, WorkspaceInfo } from '../store.ts';
import { readAll, type Incoming, type IncomingFile } from './incoming.ts';
import type { PlannedSkill } from './plan.ts';

// Every import reads all of its bytes first and then makes one commit, so it happens whole or not at all.

export interface ImportOptions {
  signal?: AbortSignal;
  onProgress?: (step: 'Reading' | 'Saving', done: number, total: number) => void;
}

const optionsFor = (step: 'Reading' | 'Saving', { signal, onProgress }: ImportOptions): CommitOptions => ({
  signal,
  onProgress: (done, total) => onProgress?.(step, done, total),
});

export const filesOf = (skills: readonly PlannedSkill[]): IncomingFile[] =>
  skills.flatMap(({ found, folder }) =>
    found.files.map((file) => ({ ...file, path: folder + file.path.slice(1) })),
  );

/** Replaces only what the plan showed: a file that has changed or appeared since is a conflict. */
export async function addSkills(
  files: WorkspaceFiles,
  skills: readonly PlannedSkill[],
  options: ImportOptions = {},
): Promise<Revision[]> {
  const incoming = filesOf(skills);
  const contents = await readAll(incoming, optionsFor('Reading', options));
  const overwrites = skills.flatMap(({ overwrites }) => overwrites);
  const oldContents = await files.readVersions(overwrites.map(({ version }) => version));
  const replaced = new Map(
    overwrites.map(({ path, version }, index) => [path, { version, bytes: oldContents[index]! }]),
  );

  const changes: FileChange[] = [];
  for (const [index, { path }] of incoming.entries()) {
    const [bytes, old] = [contents[index]!, replaced.get(path)];
    replaced.delete(path);
    const isSame = old?.bytes.length === bytes.length && old.bytes.every((byte, at) => byte === bytes[at]);
    if (!isSame) changes.push({ kind: 'write', path, bytes, expect: old?.version ?? null });
  }
  for (const [path, { version }] of replaced) changes.push({ kind: 'delete', path, expect: version });
  return files.commit(changes, 'import', optionsFor('Saving', options));
}

export async function createWorkspace(
  store: Store,
  { name, files }: Pick<Incoming, 'name' | 'files'>,
  options: ImportOptions = {},
): Promise<WorkspaceInfo> {
  const contents = await readAll(files, optionsFor('Reading', options));
  const agentFile = contents[files.findIndex(({ path }) => path === AGENT_FILE)];
  const ownName = agentFile && parseAgentFile(decodeText(agentFile)).value?.name;
  const changes = files.map(({ path }, index): FileChange => ({
    kind: 'write',
    path,
    bytes: contents[index]!,
  }));
  return store.create(ownName || name, changes, optionsFor('Saving', options));
}
