import { SKIPPED, splitAtFences, type Sections } from './fences.ts';
import { readFrontmatter, textOf, type Frontmatter } from './frontmatter.ts';
import { INCLUDE_TOOLS, namesIn, setIncludeTools } from './include-tools.ts';
import { baseName, folderOf } from './paths.ts';
import { failure, replaceLines, type Fix, type Parsed } from './problem.ts';
import type { Skill } from './skill.ts';
import { byteLength, decodeText, isUtf16, looksBinary } from './text.ts';
import { isMapping } from './yaml.ts';

export const MAX_DESCRIPTION = 1024;
const MAX_FILE_CHARACTERS = 10 * 1024 * 1024;

/** A skill with the parts that it was read from, for checks that go further. */
export interface SkillFile {
  skill: Skill;
  sections: Sections;
  frontmatter: Frontmatter;
}

/** Reads a `SKILL.md` as its author meant it. It never throws: what is wrong comes back as problems. */
export function parseSkill(path: string, text: string): Parsed<Skill> {
  const { value, problems } = readSkillFile(path, text);
  // A substring keeps its whole source alive. The copy does not, so a cache of these stays small.
  return structuredClone({ value: value?.skill, problems });
}

/** The same for a file's bytes, which can have a fault that its text no longer shows. */
export function parseSkillBytes(path: string, bytes: Uint8Array): Parsed<Skill> {
  const parsed = parseSkill(path, decodeText(bytes));
  if (isUtf16(bytes))
    parsed.problems.push({
      severity: 'warning',
      line: 1,
      message: `The file is UTF-16, not UTF-8. ${SKIPPED}`,
    });
  return parsed;
}

/** The instructions (level 2): the file without its frontmatter. */
export const instructionsOf = (path: string, text: string): string | undefined =>
  readSkillFile(path, text).value?.sections.body.trim();

export function readSkillFile(path: string, text: string): Parsed<SkillFile> {
  if (text.length > MAX_FILE_CHARACTERS)
    return failure('The file is over 10 MB. Move detail into resources.');
  const folder = baseName(folderOf(path));
  const { value: sections, problems } = splitAtFences(text, folder);
  if (!sections) return looksBinary(text) ? failure('The file is not text. Save it as UTF-8.') : { problems };
  const { value: frontmatter, problems: yamlProblems } = readFrontmatter(sections);
  problems.push(...yamlProblems);
  if (!frontmatter) return { problems };

  const { data, lineOf } = frontmatter;
  const warn = (line: number, message: string, fix?: Fix): number =>
    problems.push({ severity: 'warning', message, line, fix });

  const [name, description] = [textOf(data.name), textOf(data.description)];
  const lines: Skill['lines'] = {
    name: lineOf(['name']),
    description: lineOf(['description']),
    body: sections.bodyLine,
  };
  if (!description) {
    const message = 'There is no description. Say what the skill does and when to use it.';
    const end = sections.yamlLine + sections.yaml.length;
    const fix = 'description' in data ? undefined : replaceLines('Add one', end, end - 1, ['description: ']);
    return { problems: [...failure(message, lines.description, fix).problems, ...problems] };
  }
  if (!name) {
    const [first, last] = 'name' in data ? frontmatter.spanOf(['name']) : [lines.name, lines.name - 1];
    const fix = replaceLines(`Name it ${folder}`, first, last, [`name: ${JSON.stringify(folder)}`]);
    warn(lines.name, `There is no name, so the folder’s is used. ${SKIPPED}`, fix);
  }
  if (description.length > MAX_DESCRIPTION) {
    const length = description.length.toLocaleString('en');
    warn(lines.description, `The description has ${length} characters. deepagents would cut it at 1,024.`);
  }
  if (`${name}${description}`.includes('\uFFFD')) {
    warn(lines.description, 'Some characters cannot be read, as the file was not saved as UTF-8.');
  }
  if (baseName(path) !== 'SKILL.md') {
    const to = `${folderOf(path)}SKILL.md`;
    const fix: Fix = { kind: 'rename', label: 'Rename it SKILL.md', from: path, to };
    warn(1, `The file must be named SKILL.md, in capitals. ${SKIPPED}`, fix);
  }

  const bound = isMapping(data.metadata) ? data.metadata.include_tools : undefined;
  const includeTools = namesIn(bound);
  if (bound !== undefined) lines.includeTools = lineOf(INCLUDE_TOOLS);
  if (isMapping(bound)) {
    warn(lines.includeTools!, 'include_tools must be names with spaces between them, so this binds nothing.');
  } else if (
    Array.isArray(bound) ? bound.length > 1 || /,/.test(textOf(bound[0])) : /,/.test(textOf(bound))
  ) {
    const message = 'deepagents splits include_tools at spaces only, so it would not bind all of these.';
    warn(
      lines.includeTools!,
      message,
      setIncludeTools('Separate with spaces', sections, frontmatter, includeTools),
    );
  }

  const skill: Skill = {
    name: name || folder,
    description,
    path,
    includeTools,
    hidden: /^(true|yes|on)$/i.test(textOf(data['disable-model-invocation'])),
    lines,
    bodyBytes: byteLength(sections.body),
  };
  return { value: { skill, sections, frontmatter }, problems };
}
