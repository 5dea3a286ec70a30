import type { CatalogDiff } from '../skills/catalog-diff.ts';
import type { Skill } from '../skills/skill.ts';

/** The system prompt's text. A thread keeps the wording that it ran with. */
export interface Wording {
  preamble: string;
  entry: string;
  eagerPreamble: string;
  eagerEntry: string;
}

const COMMON = "Paths in a skill are relative to the skill's folder. Keep your own files in /scratch/.";

export const WORDING: Wording = {
  preamble: `Skills are instructions for particular tasks. When a task fits a skill listed here, read its file with read_file before you act, then follow it. Reading a skill can give you more tools. ${COMMON}`,
  entry: '- {name}: {description}\n  Read `{path}` for full instructions',
  eagerPreamble: `Skills are instructions for particular tasks. When a task fits a skill given here, follow it. ${COMMON}`,
  eagerEntry: '# Skill {name} (`{path}`)\n{description}\n\n{instructions}',
};

export function formatEntry(template: string, skill: Skill, instructions = ''): string {
  // Indenting keeps a description of several lines from passing for another entry.
  const description = skill.description.replaceAll('\n', '\n  ');
  const values = { name: skill.name, path: skill.path, description, instructions };
  return template.replace(
    /\{(name|path|description|instructions)\}/g,
    (_, key: keyof typeof values) => values[key],
  );
}

export const formatPin = ({ name, path }: Skill, instructions: string): string =>
  `<skill name=${JSON.stringify(name)} path=${JSON.stringify(path)}>\n${instructions}\n</skill>`;

/** What the model is told of a refresh, or nothing if the list that it sees is unchanged. */
export function formatNotice({ added, changed, removed }: CatalogDiff): string | undefined {
  const entryOf = (skill: Skill): string => (skill.hidden ? '' : formatEntry(WORDING.entry, skill));
  const reworded = changed.filter(({ before, after }) => entryOf(before) !== entryOf(after));
  const listed = [...added, ...reworded.map(({ after }) => after)].filter(({ hidden }) => !hidden);
  const gone = [...removed, ...reworded.filter(({ after }) => after.hidden).map(({ before }) => before)];
  const names = gone.filter(({ hidden }) => !hidden).map(({ name }) => name);
  const lines = [
    ...(listed.length > 0 ? ['New or changed:', ...listed.map(entryOf)] : []),
    ...(names.length > 0 ? [`No longer available: ${names.join(', ')}`] : []),
  ];
  return lines.length > 0 ? ['The list of skills was updated.', ...lines].join('\n') : undefined;
}

/** The instructions inside the text of a pin. */
export const pinnedInstructions = (pin: string): string =>
  pin.slice(pin.indexOf('\n') + 1, pin.lastIndexOf('\n'));
