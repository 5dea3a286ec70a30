import type { Skill } from './skill.ts';

/** Skills by name. */
export type Catalog = ReadonlyMap<string, Skill>;

export interface CatalogDiff {
  added: Skill[];
  changed: { before: Skill; after: Skill }[];
  removed: Skill[];
}

/** Only the frontmatter counts: instructions are read from the file when they are needed. */
const sameEntry = (a: Skill, b: Skill): boolean =>
  a === b ||
  (a.path === b.path &&
    a.description === b.description &&
    a.hidden === b.hidden &&
    a.includeTools.join(' ') === b.includeTools.join(' '));

export function diffCatalog(catalog: Catalog, skills: readonly Skill[]): CatalogDiff {
  const diff: CatalogDiff = { added: [], changed: [], removed: [] };
  for (const after of skills) {
    const before = catalog.get(after.name);
    if (!before) diff.added.push(after);
    else if (!sameEntry(before, after)) diff.changed.push({ before, after });
  }
  if (skills.length - diff.added.length < catalog.size) {
    const names = new Set(skills.map(({ name }) => name));
    diff.removed = [...catalog.values()].filter(({ name }) => !names.has(name));
  }
  return diff;
}

export const countChanges = ({ added, changed, removed }: CatalogDiff): number =>
  added.length + changed.length + removed.length;

export function applyDiff(catalog: Catalog, diff: CatalogDiff): Catalog {
  if (countChanges(diff) === 0) return catalog;
  const next = new Map(catalog);
  for (const { name } of diff.removed) next.delete(name);
  for (const skill of [...diff.added, ...diff.changed.map(({ after }) => after)]) next.set(skill.name, skill);
  return next;
}
