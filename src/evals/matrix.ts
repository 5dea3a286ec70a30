import { compareText } from '../skills/text.ts';
import type { Result } from './results.ts';
import type { QueryTest } from './suite.ts';

export interface MatrixRow {
  result: Result<QueryTest>;
  /** For each skill, the number of trials in which it was read. */
  taken: Map<string, number>;
  /** The number of trials in which no skill was read. */
  untaken: number;
}

/** Which skill took which of one skill's queries. */
export interface Matrix {
  skill: string;
  /** The other skills that took any of them. Those that took the most queries meant for `skill` come first. */
  rivals: string[];
  rows: MatrixRow[];
}

/** A skill took a query that was not meant for it. Others are free to take one that should not trigger. */
export const isCollision = ({ result: { test }, taken }: MatrixRow, skill: string): boolean =>
  taken.has(skill) && (skill === test.skill) !== test.shouldTrigger;

function rowOf(result: Result<QueryTest>): MatrixRow {
  const answered = result.outcomes.flatMap((outcome) => (outcome && !outcome.error ? [outcome.skills] : []));
  const taken = new Map<string, number>();
  for (const skill of answered.flat()) taken.set(skill, (taken.get(skill) ?? 0) + 1);
  return { result, taken, untaken: answered.filter(({ length }) => length === 0).length };
}

export function matricesOf(results: readonly Result<QueryTest>[]): Matrix[] {
  const bySkill = new Map<string, MatrixRow[]>(results.map(({ test }) => [test.skill, []]));
  for (const result of results) bySkill.get(result.test.skill)!.push(rowOf(result));
  return [...bySkill].map(([skill, rows]) => {
    const collisions = new Map<string, number>();
    for (const row of rows) {
      for (const [other, count] of row.taken)
        collisions.set(other, (collisions.get(other) ?? 0) + (isCollision(row, other) ? count : 0));
    }
    const rivals = [...collisions.keys()]
      .filter((other) => other !== skill)
      .sort((a, b) => collisions.get(b)! - collisions.get(a)! || compareText(a, b));
    return { skill, rivals, rows };
  });
}
