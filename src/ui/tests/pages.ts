import type { Result } from '../../evals/results.ts';
import type { Run } from '../../evals/run-store.ts';
import type { QueryTest } from '../../evals/suite.ts';
import type { Skill } from '../../skills/skill.ts';
import { app } from '../state/app.svelte.ts';

/** What the Tests view shows. */
export type Page =
  | { kind: 'list' | 'results' }
  /** With `run`, that one is resumed. */
  | { kind: 'setup'; run?: Run }
  | { kind: 'draft' | 'tune'; skill: Skill; queries: QueryTest[] };

export type OpenTrial = (result: Result, number: number) => void;

export function showInEditor(path: string, line?: number): void {
  app.closeDialog();
  app.selection.openFile(path, line);
}
