import { folderOf } from './paths.ts';
import type { Parsed } from './problem.ts';
import type { Candidate, Scan, Skill } from './skill.ts';
import { compareText } from './text.ts';

/**
 * Decides which parsed `SKILL.md` files make the catalog. A source holds skill folders, or is one;
 * for equal names the later source wins. A skill inside another skill is a resource, not a candidate.
 */
export function scanSkills(files: ReadonlyMap<string, Parsed<Skill>>, sources: readonly string[]): Scan {
  const skillFolders = new Set([...files.keys()].map(folderOf));
  const ranked: { candidate: Candidate; rank: number }[] = [];

  for (const [path, { value: skill, problems }] of files) {
    const folder = folderOf(path);
    const rank = sources.findLastIndex(
      (source) => source === folder || (source === folderOf(folder) && !skillFolders.has(source)),
    );
    if (rank < 0 && isInside(folder, skillFolders)) continue;
    const properPath = `${folder}SKILL.md`;
    const problemCount = problems.filter(({ severity }) => severity !== 'info').length;
    const reason =
      rank < 0
        ? `Its folder is not directly inside a source (${sources.join(', ')}).`
        : problems.find(({ severity }) => !skill && severity === 'error')?.message;
    if (path !== properPath && files.has(properPath)) {
      const reason = `${properPath} is in the same folder.`;
      ranked.push({ candidate: { path, status: 'shadowed', reason, skill, problemCount }, rank });
      continue;
    }
    const status = rank >= 0 && skill ? 'loaded' : 'skipped';
    ranked.push({ candidate: { path, status, reason, skill, problemCount }, rank });
  }

  ranked.sort((a, b) => b.rank - a.rank || compareText(b.candidate.path, a.candidate.path));
  const winners = new Map<string, Skill>();
  for (const { candidate } of ranked) {
    if (candidate.status !== 'loaded' || !candidate.skill) continue;
    const winner = winners.get(candidate.skill.name);
    if (winner) Object.assign(candidate, { status: 'shadowed', reason: `${winner.path} has the same name.` });
    else winners.set(candidate.skill.name, candidate.skill);
  }

  return {
    skills: [...winners.values()].sort((a, b) => compareText(a.name, b.name)),
    candidates: ranked.map(({ candidate }) => candidate).reverse(),
  };
}

function isInside(folder: string, skillFolders: ReadonlySet<string>): boolean {
  for (let above = folderOf(folder); above.length > 1; above = folderOf(above)) {
    if (skillFolders.has(above)) return true;
  }
  return false;
}
