import { folderOf } from './paths.ts';
import type { Parsed } from './problem.ts';
import type { Candidate, Scan, Skill } from './skill.ts';
import { compareText } from './text.ts';

const PROPER_NAME = 'SKILL.md';

/**
 * Decides which parsed `SKILL.md` files make the catalog. A source holds skill folders, or is one;
 * for equal names the later source wins. A skill inside another skill is a resource, not a candidate.
 * This runs after every save, so the usual skill passes through without any new strings being made.
 */
export function scanSkills(files: ReadonlyMap<string, Parsed<Skill>>, sources: readonly string[]): Scan {
  const rankOf = rankBySource([...files.keys()], sources);
  const candidates: Candidate[] = [];
  const winners = new Map<string, { skill: Skill; candidate: Candidate; rank: number }>();
  const losers: Candidate[] = [];
  let skillFolders: ReadonlySet<string> | undefined;

  for (const [path, { value: skill, problems }] of files) {
    const rank = rankOf(path);
    if (rank < 0 && isInside(path, (skillFolders ??= new Set([...files.keys()].map(folderOf))))) continue;
    const problemCount = problems.filter(({ severity }) => severity !== 'info').length;
    const candidate: Candidate = { path, status: 'skipped', reason: undefined, skill, problemCount };
    candidates.push(candidate);

    if (rank < 0) {
      candidate.reason = `Its folder is not directly inside a source (${sources.join(', ')}).`;
    } else if (!path.endsWith(PROPER_NAME) && files.has(folderOf(path) + PROPER_NAME)) {
      Object.assign(candidate, { status: 'shadowed', reason: `${PROPER_NAME} is in the same folder.` });
    } else if (!skill) {
      candidate.reason = problems.find(({ severity }) => severity === 'error')?.message;
    } else {
      candidate.status = 'loaded';
      const rival = winners.get(skill.name);
      const wins = !rival || (rank - rival.rank || compareText(path, rival.skill.path)) > 0;
      if (wins) winners.set(skill.name, { skill, candidate, rank });
      if (rival) losers.push(wins ? rival.candidate : candidate);
    }
  }

  for (const loser of losers) {
    const reason = `${winners.get(loser.skill!.name)!.skill.path} has the same name.`;
    Object.assign(loser, { status: 'shadowed', reason });
  }
  const skills = [...winners.values()].map(({ skill }) => skill);
  return { skills: skills.sort((a, b) => compareText(a.name, b.name)), candidates };
}

/** Gives the index of the last source that a `SKILL.md` belongs to, or -1. */
function rankBySource(paths: readonly string[], sources: readonly string[]): (path: string) => number {
  const isOwnFile = (source: string, path: string): boolean =>
    path.length === source.length + PROPER_NAME.length && path.startsWith(source);
  const isSkill = sources.map((source) => paths.some((path) => isOwnFile(source, path)));
  const isChild = (source: string, path: string): boolean =>
    path.startsWith(source) && path.indexOf('/', source.length) === path.length - PROPER_NAME.length - 1;
  return (path) =>
    sources.findLastIndex((source, index) => (isSkill[index] ? isOwnFile : isChild)(source, path));
}

function isInside(path: string, skillFolders: ReadonlySet<string>): boolean {
  for (let above = folderOf(folderOf(path)); above.length > 1; above = folderOf(above)) {
    if (skillFolders.has(above)) return true;
  }
  return false;
}
