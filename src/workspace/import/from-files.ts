import { baseName, isSkillFile, resolvePath } from '../../skills/paths.ts';
import { fromZip, isArchive } from './from-zip.ts';
import { checkLimits, checkPath, isLitter, totalSize, type Incoming, type IncomingFile } from './incoming.ts';

/** A file from a picker, or an entry from a drop, which may be a folder. */
export type Offered = File | FileSystemEntry;

export interface Located {
  path: string;
  file: File;
}

/** Reads whatever was picked, dropped or pasted: archives, folders and loose files. */
export async function fromFiles(offered: readonly Offered[], signal?: AbortSignal): Promise<Incoming> {
  const located = await locateFiles(offered, signal);
  const roots = new Set(located.map(({ path }) => path.split('/')[1]!));
  const name = roots.size === 1 ? [...roots][0]! : 'Imported skills';
  const incoming: Incoming = { name, files: [], notes: [] };

  // Beside a loose SKILL.md, everything is that skill's resource. Otherwise each loose file stands alone.
  const isLoose = (path: string): boolean => path.lastIndexOf('/') === 0;
  const isOneSkill = located.some(({ path }) => isLoose(path) && isSkillFile(path));
  const hasFolders = located.some(({ path }) => !isLoose(path));
  for (const { path, file } of located) {
    const standsAlone = isLoose(path) && !isOneSkill;
    if (standsAlone && isArchive(path)) {
      const archive = await fromZip(file, signal);
      if (located.length === 1) return archive;
      for (const inner of archive.files) incoming.files.push({ ...inner, path: path + inner.path });
      incoming.notes.push(...archive.notes.map((note) => `${file.name}: ${note}`));
    } else if (standsAlone && !hasFolders && /\.md(\.txt)?$/i.test(path)) {
      // A download such as `SKILL (1).md`, or a skill kept as `report.md`.
      incoming.files.push(incomingFile(`${path}/SKILL.md`, file));
    } else {
      incoming.files.push(incomingFile(path, file));
    }
  }
  // Archives only: in a folder, what lies outside the skills is never read.
  if (!hasFolders) checkLimits(incoming.files.length, totalSize(incoming.files));
  return incoming;
}

export const fromText = (text: string): Incoming => ({
  name: 'Pasted skill',
  files: [incomingFile('/SKILL.md', new Blob([text]))],
  notes: [],
});

const incomingFile = (path: string, blob: Blob): IncomingFile => ({
  path,
  size: blob.size,
  read: () =>
    blob.arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      (cause: unknown) => {
        throw new Error(`${baseName(path)} could not be read. Has it changed since you chose it?`, { cause });
      },
    ),
});

/** Every file in `offered` but for litter, with its path from there. */
export async function locateFiles(offered: readonly Offered[], signal?: AbortSignal): Promise<Located[]> {
  const located: Located[] = [];
  for (const item of offered) await locate(item, located, signal);
  return located;
}

async function locate(item: Offered, located: Located[], signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const path = resolvePath(item instanceof File ? item.webkitRelativePath || item.name : item.fullPath);
  checkPath(path);
  if (isLitter(path)) return;
  if (item instanceof File) {
    located.push({ path, file: item });
  } else if (item.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (item as FileSystemFileEntry).file(resolve, reject),
    );
    located.push({ path, file });
  } else {
    const reader = (item as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    // A reader hands over about a hundred entries at a time.
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      await Promise.all(batch.map((entry) => locate(entry, located, signal)));
    }
  }
  checkLimits(located.length, 0);
}
