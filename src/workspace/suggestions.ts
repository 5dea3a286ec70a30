import { AGENT_FILE } from '../agent/settings.ts';
import { folderOf, isSkillFile } from '../skills/paths.ts';
import type { Surroundings } from './check-file.ts';
import { isToolFile } from './tool-file.ts';

export interface Suggestion {
  label: string;
  detail?: string;
  /** What is inserted, where that is more than the label. */
  apply?: string;
}

export interface Choices extends Surroundings {
  models: readonly string[];
  roles: readonly string[];
}

const values = (labels: Iterable<string>, detail?: string): Suggestion[] =>
  [...labels].map((label) => ({ label, detail }));
const keys = (details: Record<string, string>): Suggestion[] =>
  Object.entries(details).map(([label, detail]) => ({ label, detail, apply: `${label}: ` }));

const AGENT_KEYS = keys({
  name: 'shown in the header',
  model: 'the model’s id',
  instructions: 'opens the system prompt',
  sources: 'folders scanned for skills',
  tools: 'always offered',
  labels: 'names for groups of tools',
  roles: 'who may use which tools',
  role: 'the role to start with',
  disclosure: 'when things are loaded',
  refresh: 'how a refresh reaches the model',
});
const ROLE_KEYS = keys({ allow: 'only these tools', deny: 'never these tools' });
const ANSWER_KEYS = keys({ result: 'text or data', error: 'fail with this text', run: 'a sandbox command' });
const TOOL_KEYS = keys({
  description: 'the model chooses by this',
  input_schema: 'JSON Schema',
  cases: 'answers by input',
});
const SCHEMA_KEYS = keys({ type: '', description: '', properties: '', required: '', enum: '', items: '' });
const SKILL_KEYS = keys({
  name: 'matches the folder',
  description: 'what it does, and when to use it',
  metadata: 'holds include_tools',
  license: '',
  compatibility: 'what it needs to run',
  'disable-model-invocation': 'true: only a pin loads it',
});

/** What could be typed next. `before` is the file's text up to the word at the cursor. */
export function suggest(path: string, before: string, choices: Choices): Suggestion[] {
  const lines = before.split('\n');
  const names = [...values(choices.tools, 'tool'), ...values(choices.labels.keys(), 'label')];
  const inFrontmatter = isSkillFile(path) && lines.filter((line) => line.trim() === '---').length === 1;

  if (!inFrontmatter && /\.md$/i.test(path)) {
    const folder = folderOf(path);
    const files = before.endsWith('](') ? [...choices.paths.keys()] : [];
    return values(
      files
        .filter((file) => file !== path && file.startsWith(folder))
        .map((file) => file.slice(folder.length)),
    );
  }

  const { trail, isKey } = placeOf(lines);
  const place = trail.join(' ');
  if (inFrontmatter) {
    if (place === 'metadata include_tools') return names;
    if (isKey && place === 'metadata') return keys({ include_tools: 'tools disclosed with this skill' });
    return isKey && !place ? SKILL_KEYS : [];
  }
  if (path === AGENT_FILE) {
    if (!place) return AGENT_KEYS;
    if (/^(tools|labels \S+|roles \S+ (allow|deny))$/.test(place)) return names;
    if (/^roles \S+$/.test(place)) return ROLE_KEYS;
    if (place === 'disclosure') return values(['progressive', 'tool-list', 'eager']);
    if (place === 'refresh') return values(['replace', 'append']);
    return values(place === 'model' ? choices.models : place === 'role' ? choices.roles : []);
  }
  if (!isToolFile(path)) return [];
  if (!place) return [...TOOL_KEYS, ...ANSWER_KEYS];
  if (place === 'cases') return [...keys({ when: 'input to match' }), ...ANSWER_KEYS];
  if (trail[0] !== 'input_schema' || trail.at(-1) === 'properties') return [];
  if (trail.at(-1) === 'type') return values(['string', 'number', 'integer', 'boolean', 'array', 'object']);
  return isKey ? SCHEMA_KEYS : [];
}

/** The keys that lead to the cursor. It goes by indents, as half-typed YAML does not parse. */
function placeOf(lines: readonly string[]): { trail: string[]; isKey: boolean } {
  const current = lines.at(-1)!;
  // The key in hand at each bracket that is still open on the cursor's own line.
  const open: (string | undefined)[] = [undefined];
  for (const [mark, key] of current.matchAll(/([\w-]+):(?= |$)|[{}[\],]/g)) {
    if (key) open[open.length - 1] ??= key;
    else if (mark === '{' || mark === '[') open.push(undefined);
    else if (open.length > 1) open.splice(-1, 1, ...(mark === ',' ? [undefined] : []));
  }
  const trail = open.filter((key) => key !== undefined);
  const isKey = open.at(-1) === undefined && !/\[[^\]]*$/.test(current);
  let indent = /^[\s-]*/.exec(current)![0].length;
  for (let at = lines.length - 2; at >= 0 && indent > 0; at--) {
    const [, margin, key] = /^([\s-]*)([\w-]+):/.exec(lines[at]!) ?? [];
    if (!key || margin!.length >= indent) continue;
    indent = margin!.length;
    trail.unshift(key);
  }
  return { trail, isKey };
}
