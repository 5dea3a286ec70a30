import { readText, type FileChange, type Files } from '../agent/files.ts';
import { findNameFault } from '../agent/tool-schema.ts';
import { BUILT_IN_TOOLS } from '../agent/tool.ts';
import { setIncludeTools } from '../skills/include-tools.ts';
import { readSkillFile } from '../skills/parse.ts';
import { encodeText } from '../skills/text.ts';
import { planFix } from './apply-fix.ts';
import { planCreate } from './file-changes.ts';
import { mockToolText, toolPath } from './templates.ts';

/** Creates a tool and, given a `SKILL.md`, binds it there. A tool that already exists is only bound. */
export async function planMockTool(
  files: Files,
  name: string,
  description: string,
  skillPath?: string,
): Promise<FileChange[]> {
  const [path, text] = [toolPath(name), mockToolText(description)];
  const fault =
    findNameFault(name) ?? (BUILT_IN_TOOLS.includes(name) ? `${name} is a built-in tool.` : undefined);
  if (fault) throw new Error(fault);
  const creation = skillPath && files.entries.has(path) ? [] : planCreate(files, path, encodeText(text));
  if (!skillPath) return creation;

  const { value: file, problems } = readSkillFile(skillPath, (await readText(files, skillPath)) ?? '');
  if (!file) throw new Error(`Fix the skill first. ${problems[0]?.message}`);
  const names = [...new Set([...file.skill.includeTools, name])];
  const binding = setIncludeTools('Bind', file.sections, file.frontmatter, names);
  return [...creation, ...(await planFix(files, skillPath, binding))];
}
