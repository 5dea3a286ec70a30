import type { FileEntry } from '../../agent/files.ts';
import { DEFAULT_SETTINGS, TOOLS_FOLDER } from '../../agent/settings.ts';
import { SKIPPED } from '../../skills/fences.ts';
import { folderOf, isSkillFile } from '../../skills/paths.ts';
import type { Candidate } from '../../skills/skill.ts';
import { asFolderName, type FoundSkill } from './find-skills.ts';

/** The workspace that skills are bound for. */
export interface Destination {
  entries: ReadonlyMap<string, FileEntry>;
  sources: readonly string[];
  candidates: readonly Candidate[];
}

export const NEW_WORKSPACE: Destination = {
  entries: new Map(),
  sources: DEFAULT_SETTINGS.sources,
  candidates: [],
};

export interface PlannedSkill {
  found: FoundSkill;
  name: string;
  status: 'loaded' | 'repaired' | 'duplicate' | 'skipped';
  reasons: string[];
  /** Where its files go, with the final slash. */
  folder: string;
  /** The files that it would replace, as they were when the plan was made. */
  overwrites: FileEntry[];
}

export interface Plan {
  skills: PlannedSkill[];
  /** Why added skills would not load in this workspace, if they would not. */
  warning?: string;
}

/** Duplicates and skipped skills can still be added, to be renamed or fixed in the editor. */
export const isLoadable = ({ status }: PlannedSkill): boolean => status === 'loaded' || status === 'repaired';

/**
 * Gives each skill a folder. One that the workspace already has by name is updated where it is;
 * any other goes into a source, and never over a skill of another name.
 */
export function planImport(
  found: readonly FoundSkill[],
  { entries, sources, candidates }: Destination,
): Plan {
  const skillFiles = new Map(
    [...entries.values()]
      .filter(({ path }) => isSkillFile(path))
      .map((entry) => [folderOf(entry.path), entry]),
  );
  const holders = sources.filter((source) => !skillFiles.has(source));
  const [usual] = DEFAULT_SETTINGS.sources as [string];
  const source = holders.includes(usual) ? usual : (holders.at(-1) ?? usual);
  const loaded = candidates.filter(({ status }) => status === 'loaded');
  const folderByName = new Map(loaded.map(({ skill, path }) => [skill?.name, folderOf(path)]));
  const inUse = candidates.flatMap(({ skill, path }) => (skill ? [folderOf(path)] : []));
  // Lower case, as an export may land on a disk that cannot tell `Report` from `report`.
  const taken = new Set([...inUse, ...sources, TOOLS_FOLDER].map((folder) => folder.toLowerCase()));
  const firstByName = new Map<string, FoundSkill>();
  const lastNumbers = new Map<string, number>();

  function freeFolder(wanted: string, name: string): string {
    const isFree = (path: string): boolean => !taken.has(`${path}/`.toLowerCase()) && !entries.has(path);
    const stem = source + asFolderName(name);
    let path = [source + wanted, stem].find(isFree);
    while (!path || !isFree(path)) {
      lastNumbers.set(stem, (lastNumbers.get(stem) ?? 1) + 1);
      path = `${stem}-${lastNumbers.get(stem)}`;
    }
    taken.add(`${path}/`.toLowerCase());
    return `${path}/`;
  }

  function plan(skill: FoundSkill): PlannedSkill {
    const name = skill.value?.name ?? skill.folderName;
    const first = skill.value && firstByName.get(name);
    const isFirst = skill.value && !first;
    if (isFirst) firstByName.set(name, skill);
    const folder = (isFirst && folderByName.get(name)) || freeFolder(skill.folderName, name);
    // A `skill.md` gives way to a `SKILL.md`, or the folder would hold two skills.
    const replaced = [
      skillFiles.get(folder),
      ...skill.files.map(({ path }) => entries.get(folder + path.slice(1))),
    ];
    const overwrites = [...new Set(replaced)].filter((entry) => entry !== undefined);
    return { found: skill, name, folder, overwrites, ...judge(skill, first) };
  }

  // Skills that load choose their folders first.
  const skills = [...found.filter(({ value }) => value), ...found.filter(({ value }) => !value)].map(plan);
  if (holders.length > 0) return { skills };
  return {
    skills,
    warning: `No source of this workspace can hold new skills. Add ${usual} to sources in agent.yaml.`,
  };
}

function judge(
  { value, problems }: FoundSkill,
  first?: FoundSkill,
): Pick<PlannedSkill, 'status' | 'reasons'> {
  if (first) return { status: 'duplicate', reasons: [`${first.origin.slice(1)} has the same name.`] };
  const told = problems.filter(({ severity }) => (value ? severity !== 'info' : severity === 'error'));
  const status = !value
    ? 'skipped'
    : told.some(({ fix, message }) => fix || message.endsWith(SKIPPED))
      ? 'repaired'
      : 'loaded';
  return { status, reasons: told.map(({ message }) => message) };
}
