// What the tree, the menus and the editor do to files. Each first saves what is being typed.
import { readVersion, undoChanges, type FileChange } from '../../agent/files.ts';
import { baseName, folderOf, resolvePath } from '../../skills/paths.ts';
import { toSkillName } from '../../skills/specification.ts';
import { encodeText, plural } from '../../skills/text.ts';
import { planCreate, planDelete, planMove } from '../../workspace/file-changes.ts';
import type { Offered } from '../../workspace/import/from-files.ts';
import { planMockTool } from '../../workspace/mock-tool.ts';
import { skillText, toolPath } from '../../workspace/templates.ts';
import { saveEdits } from '../editor/pending-edits.ts';
import { download } from '../kit/download.ts';
import type { NameRequest } from '../kit/name-request.ts';
import { app } from '../state/app.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { libraryOf } from './library.svelte.ts';

type Plan = (files: typeof app.workspace.files) => FileChange[] | Promise<FileChange[]>;

/** With `done`, a toast says so and offers to undo it. Resolves to whether anything changed. */
export async function commit(plan: Plan, done?: string, afterUndo?: () => void): Promise<boolean> {
  const { workspace } = app;
  await saveEdits();
  const changes = await plan(workspace.files);
  if (changes.length === 0) return false;
  const revisions = await workspace.files.commit(changes, 'user');
  await workspace.settle();
  const undo = async (): Promise<void> => {
    await saveEdits();
    await workspace.files.commit(undoChanges(revisions), 'user');
    await workspace.settle();
    afterUndo?.();
  };
  if (done) toasts.show(done, { label: 'Undo', run: undo });
  return true;
}

/** The part of the open file's path that follows `path`, if it is or lies in `path`. */
function openFileUnder(path: string): string | undefined {
  const open = `${app.selection.file?.path}/`;
  const root = resolvePath(path);
  return open.startsWith(`${root}/`) ? open.slice(root.length, -1) : undefined;
}

export async function move(from: string, to: string): Promise<void> {
  const follow = (left: string, reached: string): void => {
    const rest = openFileUnder(left);
    if (rest !== undefined) app.selection.openFile(resolvePath(reached) + rest);
  };
  const done = `${baseName(from)} is now ${resolvePath(to)}.`;
  if (
    await commit(
      (files) => planMove(files, from, to),
      done,
      () => follow(to, from),
    )
  )
    follow(from, to);
}

export async function remove(path: string): Promise<void> {
  const isDeleted = await commit((files) => planDelete(files, path), `Deleted ${baseName(path)}.`);
  if (isDeleted && openFileUnder(path) !== undefined) app.selection.closeFile();
}

export async function addFiles(folder: string, offered: readonly Offered[]): Promise<void> {
  const { locateFiles } = await import('../../workspace/import/from-files.ts');
  const { checkLimits } = await import('../../workspace/import/incoming.ts');
  const located = await locateFiles(offered);
  checkLimits(
    located.length,
    located.reduce((bytes, { file }) => bytes + file.size, 0),
  );
  const changes: FileChange[] = [];
  for (const { path, file } of located) {
    changes.push({
      kind: 'write',
      path: resolvePath(folder + path),
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
  }
  const replaced = changes.filter(({ path }) => app.workspace.files.entries.has(path)).length;
  const done = `Added ${plural(changes.length, 'file')} to ${folder}${replaced ? `, replacing ${replaced}` : ''}.`;
  if (await commit(() => changes, done)) libraryOf(app.workspace).reveal(changes[0]!.path);
}

export function pickFiles(folder: string): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => addFiles(folder, [...input.files!]);
  input.click();
}

export async function downloadFile(path: string): Promise<void> {
  await saveEdits();
  const { files } = app.workspace;
  const bytes = await readVersion(files, files.entries.get(path)!.version);
  download(baseName(path), new Blob([bytes as BlobPart], { type: 'application/octet-stream' }));
}

function ask(request: NameRequest): void {
  libraryOf(app.workspace).dialog = { kind: 'name', request };
}

async function create(path: string, text: string, line = 1): Promise<void> {
  await commit((files) => planCreate(files, path, encodeText(text)));
  app.selection.openFile(path, line);
}

/** Typed paths may use the other slash. */
const typedPath = (typed: string, folder: string): string => resolvePath(typed.replaceAll('\\', '/'), folder);

export const askRename = (path: string): void =>
  ask({
    title: `Rename or move ${baseName(path)}`,
    label: 'Path',
    value: resolvePath(path),
    action: 'Rename',
    submit: (typed) =>
      move(path, typedPath(typed, folderOf(path)) + (typed.endsWith('/') ? `/${baseName(path)}` : '')),
  });

export const askNewFile = (folder: string): void =>
  ask({
    title: 'New file',
    description: 'Folders in the path are made as needed.',
    label: 'Path',
    value: folder,
    action: 'Create file',
    async submit(typed) {
      if (typed.endsWith('/'))
        throw new Error('End the path with the name of a file, such as references/notes.md.');
      await create(typedPath(typed, folder), '');
    },
  });

export const askNewSkill = (): void =>
  ask({
    title: 'New skill',
    description: 'The model sees only the name and the description until it chooses to read the rest.',
    label: 'Name',
    describe: 'What it does, and when to use it',
    action: 'Create skill',
    async submit(typed, description) {
      const name = toSkillName(typed);
      if (!name) throw new Error('A name needs a letter or a digit.');
      const { settings, scan } = app.workspace.snapshot;
      const taken = scan.skills.find((skill) => skill.name === name);
      if (taken) throw new Error(`${taken.path} already has this name.`);
      const source = settings.sources.findLast((folder) => !libraryOf(app.workspace).skillFileIn(folder));
      await create(`${source ?? '/skills/'}${name}/SKILL.md`, skillText(name, description), 10);
    },
  });

/** With the path of a `SKILL.md`, the tool is bound to that skill in the same step. */
export const askMockTool = (skillPath?: string): void =>
  ask({
    title: 'Add a mock tool',
    description: skillPath
      ? `It answers with data that you write, and is offered only once ${baseName(folderOf(skillPath))} has been read.`
      : 'It answers with data that you write. Name it in a skill’s include_tools, or in agent.yaml, to offer it.',
    label: 'Tool name',
    describe: 'What it does, and when to call it',
    action: skillPath ? 'Create and bind' : 'Create tool',
    async submit(name, description) {
      await commit((files) => planMockTool(files, name, description, skillPath));
      app.selection.openFile(toolPath(name), 1);
    },
  });
