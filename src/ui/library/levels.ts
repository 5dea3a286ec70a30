import { bindingOf } from '../../agent/disclosure.ts';
import type { LayerKind } from '../../agent/layers.ts';
import { isWithin } from '../../agent/reach.ts';
import { AGENT_FILE } from '../../agent/settings.ts';
import { skillAt } from '../../agent/thread-state.ts';
import { folderOf, isSkillFile } from '../../skills/paths.ts';
import type { Skill } from '../../skills/skill.ts';
import { isToolFile } from '../../workspace/tool-file.ts';
import { app } from '../state/app.svelte.ts';
import { libraryOf } from './library.svelte.ts';

/** One kind of thing that can enter the prompt, and whether it has at the selected call. */
export interface Level {
  kind: LayerKind;
  filled: boolean;
}

export function levelOfFile(path: string): Level | undefined {
  const { workspace, selection } = app;
  const filled = selection.loaded.has(path);
  if (path === AGENT_FILE) return { kind: 'system', filled: Boolean(selection.call) };
  if (isToolFile(path)) return { kind: 'tool', filled };
  if (isSkillFile(path) && libraryOf(workspace).candidateAt(path)) return { kind: 'instructions', filled };
  return isWithin(workspace.snapshot.settings.sources, path) ? { kind: 'resource', filled } : undefined;
}

/** Resources and tools are left out for a skill that has none. */
export function levelsOfSkill({ path, includeTools }: Skill): Level[] {
  const { call, loaded } = app.selection;
  const folder = folderOf(path);
  const entry = call && skillAt(call.state.catalog, path);
  const levels: Level[] = [
    { kind: 'catalog', filled: entry?.hidden === false },
    { kind: 'instructions', filled: loaded.has(path) },
  ];
  if ((libraryOf(app.workspace).folders.get(folder)?.length ?? 0) > 1) {
    levels.push({
      kind: 'resource',
      filled: [...loaded].some((other) => other !== path && other.startsWith(folder)),
    });
  }
  if (includeTools.length > 0) {
    const bound = entry && loaded.has(path) ? bindingOf(entry, call.state).allowed : [];
    levels.push({ kind: 'tool', filled: bound.some((name) => call?.state.disclosed.has(name)) });
  }
  return levels;
}
