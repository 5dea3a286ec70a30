import { textOf } from './frontmatter.ts';
import type { SkillFile } from './parse.ts';
import { baseName, folderOf } from './paths.ts';
import { replaceLines, type Fix, type Problem } from './problem.ts';
import { isMapping } from './yaml.ts';

export const SPECIFIED_KEYS = [
  'name',
  'description',
  'license',
  'compatibility',
  'metadata',
  'allowed-tools',
];
const MAX_NAME = 64;
const MAX_COMPATIBILITY = 500;

/** The nearest name that the specification allows. Letters of any script count. */
export const toSkillName = (text: string): string =>
  [
    ...(
      text
        .normalize('NFKC')
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
    ).join('-'),
  ]
    .slice(0, MAX_NAME)
    .join('')
    .replace(/-$/, '');

/** Breaches of the Agent Skills specification that do not stop a skill from loading. */
export function checkSpecification({ skill, frontmatter }: SkillFile): Problem[] {
  const { data, lineOf, spanOf } = frontmatter;
  const problems: Problem[] = [];
  const report = (severity: Problem['severity'], key: string, message: string, fix?: Fix): number =>
    problems.push({ severity, message, line: lineOf([key]), fix });
  const setKey = (label: string, key: string, value: string): Fix | undefined =>
    key in data ? replaceLines(label, ...spanOf([key]), [`${key}: ${JSON.stringify(value)}`]) : undefined;

  const folder = folderOf(skill.path);
  const folderName = baseName(folder).normalize('NFKC');
  const allowed = toSkillName(skill.name);
  if (allowed !== skill.name.normalize('NFKC')) {
    const name = toSkillName(folderName) === folderName ? folderName : allowed;
    const message = 'A name has up to 64 lower-case letters and digits, with single hyphens between them.';
    report('warning', 'name', message, name ? setKey(`Name it ${name}`, 'name', name) : undefined);
  } else if (folderName && allowed !== folderName) {
    const to = `${folderOf(folder)}${allowed}/`;
    const fix: Fix | undefined =
      toSkillName(folderName) === folderName
        ? setKey(`Name it ${folderName}`, 'name', folderName)
        : { kind: 'rename', label: `Rename the folder ${allowed}`, from: folder, to };
    report('warning', 'name', `The name must match its folder, ${folderName}.`, fix);
  }

  if ([...textOf(data.compatibility)].length > MAX_COMPATIBILITY) {
    report(
      'warning',
      'compatibility',
      'compatibility is over 500 characters. deepagents would cut it there.',
    );
  }
  const { metadata, 'allowed-tools': tools } = data;
  if (metadata != null && !isMapping(metadata)) {
    report('warning', 'metadata', 'metadata must be “key: value” pairs. deepagents would ignore it.');
  } else if (Object.values(metadata ?? {}).some((value) => typeof value === 'object' && value !== null)) {
    report('info', 'metadata', 'The specification allows only text as a value in metadata.');
  }
  if (Array.isArray(tools)) {
    const fix = setKey('Separate with spaces', 'allowed-tools', tools.map(textOf).join(' '));
    report('info', 'allowed-tools', 'The specification wants allowed-tools as text, not as a list.', fix);
  }
  for (const key of Object.keys(data).filter((key) => !SPECIFIED_KEYS.includes(key))) {
    report('info', key, `${key} is not in the specification, so strict validators reject it.`);
  }
  return problems;
}
