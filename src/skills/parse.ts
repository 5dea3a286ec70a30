import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { baseName, folderOf } from './paths.ts';
import type { Parsed } from './problem.ts';
import type { Skill } from './skill.ts';
import { encodeText, messageOf, splitLines } from './text.ts';

interface Frontmatter {
  name?: string;
  description?: string;
  metadata?: { include_tools?: string | string[] };
  'disable-model-invocation'?: string;
}

/** Reads a `SKILL.md`. It never throws: what is wrong comes back as problems. */
export function parseSkill(path: string, text: string): Parsed<Skill> {
  const failure = (message: string): Parsed<Skill> => ({
    problems: [{ severity: 'error', message, line: 1 }],
  });
  const lines = splitLines(text);
  const end = lines.indexOf('---', 1);
  if (lines[0] !== '---' || end < 0) return failure('There is no frontmatter between two --- lines.');
  const lineOf = (key: string): number => lines.findIndex((line) => line.trim().startsWith(`${key}:`)) + 1;
  try {
    const data = load(lines.slice(1, end).join('\n'), {
      schema: FAILSAFE_SCHEMA,
      maxAliases: 0,
    }) as Frontmatter;
    if (!data.description) return failure('There is no description.');
    const value: Skill = {
      name: data.name ?? baseName(folderOf(path)),
      description: data.description.trim(),
      path,
      includeTools: String(data.metadata?.include_tools ?? '')
        .split(/[\s,]+/)
        .filter(Boolean),
      hidden: data['disable-model-invocation'] === 'true',
      lines: {
        name: lineOf('name'),
        description: lineOf('description'),
        includeTools: lineOf('include_tools') || undefined,
        body: end + 2,
      },
      bodyBytes: encodeText(lines.slice(end + 1).join('\n')).length,
    };
    return { value, problems: [] };
  } catch (error) {
    return failure(messageOf(error));
  }
}

/** The instructions (level 2): the file without its frontmatter. */
export function instructionsOf(path: string, text: string): string | undefined {
  const skill = parseSkill(path, text).value;
  return (
    skill &&
    splitLines(text)
      .slice(skill.lines.body - 1)
      .join('\n')
      .trim()
  );
}
