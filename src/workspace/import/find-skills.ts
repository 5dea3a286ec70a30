import { AGENT_FILE } from '../../agent/settings.ts';
import { parseSkillBytes } from '../../skills/parse.ts';
import { baseName, folderOf, isSkillFile } from '../../skills/paths.ts';
import type { Parsed } from '../../skills/problem.ts';
import type { Skill } from '../../skills/skill.ts';
import { compareText, plural } from '../../skills/text.ts';
import { pacer } from '../../agent/pace.ts';
import type { CommitOptions } from '../store.ts';
import { isArchive } from './from-zip.ts';
import { readAll, type Incoming, type IncomingFile } from './incoming.ts';

/** A folder with a `SKILL.md`, at any depth of an import. */
export interface FoundSkill extends Parsed<Skill> {
  /** Where its `SKILL.md` is in the import. */
  origin: string;
  /** The name that its folder should have. */
  folderName: string;
  /** With paths from the skill's folder. */
  files: IncomingFile[];
}

export interface Found {
  name: string;
  skills: FoundSkill[];
  notes: string[];
  /** The same files as a workspace, if they are one folder with an `agent.yaml`. */
  workspace?: Incoming;
}

/** A folder that stands for a loose file or an archive, or to which GitHub has added a branch. */
const BORROWED_NAME = /(\.(md|md\.txt|zip|skill)|-main|-master)$/i;

export async function findSkills(incoming: Incoming, options: CommitOptions = {}): Promise<Found> {
  const skillFiles = new Map<string, IncomingFile>();
  for (const file of incoming.files.filter(({ path }) => isSkillFile(path))) {
    const folder = folderOf(file.path);
    if (!skillFiles.has(folder) || baseName(file.path) === 'SKILL.md') skillFiles.set(folder, file);
  }

  // A file belongs to the outermost skill above it, so a skill inside another is a resource.
  const members = new Map<string, IncomingFile[]>();
  const outside: IncomingFile[] = [];
  for (const file of incoming.files) {
    let end = 1;
    while (end > 0 && !skillFiles.has(file.path.slice(0, end))) end = file.path.indexOf('/', end) + 1;
    const folder = file.path.slice(0, end);
    if (end === 0) outside.push(file);
    else if (members.has(folder)) members.get(folder)!.push(file);
    else members.set(folder, [file]);
  }

  // Of two skills with one name, the one nearer the top is more likely the original.
  const depth = (folder: string): number => folder.split('/').length;
  const folders = [...members.keys()].sort((a, b) => depth(a) - depth(b) || compareText(a, b));
  const mains = folders.map((folder) => skillFiles.get(folder)!);
  const contents = await readAll(mains, options);
  const pace = pacer(options.signal);
  const skills: FoundSkill[] = [];
  for (const [index, folder] of folders.entries()) {
    await pace();
    const [main, bytes] = [mains[index]!, contents[index]!];
    const files = members.get(folder)!.map((file) => ({
      ...file,
      path: file.path.slice(folder.length - 1),
      // What was previewed is what is imported.
      ...(file === main && { read: () => Promise.resolve(bytes) }),
    }));
    const parseIn = (name: string): Parsed<Skill> =>
      parseSkillBytes(`/${name}/${baseName(main.path)}`, bytes);
    const given = baseName(folder);
    const fallback = asFolderName((given || incoming.name).replace(BORROWED_NAME, '').toLowerCase());
    const isOwn = folder !== '/' && !BORROWED_NAME.test(given);
    const folderName = isOwn ? given : asFolderName(parseIn(fallback).value?.name ?? fallback);
    skills.push({ ...parseIn(folderName), origin: main.path, folderName, files });
  }

  const notes = [...incoming.notes, ...leftOutNotes(outside, skillFiles.size - skills.length)];
  return { name: incoming.name, skills, notes, workspace: asWorkspace(incoming, skillFiles) };
}

/** Any text as one harmless part of a path. */
export const asFolderName = (name: string): string =>
  name
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .slice(0, 64)
    .toWellFormed()
    .replace(/^-|-$/g, '') || 'skill';

function leftOutNotes(outside: readonly IncomingFile[], nested: number): string[] {
  const archives = outside.filter(({ path }) => isArchive(path)).map(({ path }) => baseName(path));
  return [
    nested > 0 && `Kept ${plural(nested, 'skill')} inside another skill as its resources.`,
    outside.length > 0 && `Left out ${plural(outside.length, 'file')} outside any skill.`,
    archives.length > 0 &&
      `Did not open ${plural(archives.length, 'archive')} inside, such as ${archives[0]}. Import archives on their own.`,
  ].filter((note) => note !== false);
}

function asWorkspace(
  { name, files }: Incoming,
  skillFiles: ReadonlyMap<string, unknown>,
): Incoming | undefined {
  const roots = ['', `/${files[0]?.path.split('/')[1]}`];
  const root = roots.find((root) => files.some(({ path }) => path === root + AGENT_FILE));
  if (root === undefined || skillFiles.has(`${root}/`)) return undefined;
  if (!files.every(({ path }) => path.startsWith(`${root}/`))) return undefined;
  return { name, notes: [], files: files.map((file) => ({ ...file, path: file.path.slice(root.length) })) };
}
