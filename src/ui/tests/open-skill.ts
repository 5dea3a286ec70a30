import { folderOf } from '../../skills/paths.ts';
import type { Skill } from '../../skills/skill.ts';
import { app } from '../state/app.svelte.ts';

/** The skill that the file in the editor belongs to. */
export function openSkill(): Skill | undefined {
  const path = app.selection.file?.path;
  return app.workspace.snapshot.scan.skills.find((skill) => path?.startsWith(folderOf(skill.path)));
}
