import * as v from 'valibot';
import { DEFAULT_SETTINGS, type AgentSettings } from '../agent/settings.ts';
import { asFolder, resolvePath } from '../skills/paths.ts';
import type { Parsed, Problem } from '../skills/problem.ts';
import { mapping, onlyKeys, readShaped, text } from './yaml-shape.ts';

/** A list, or names on one line. A key with nothing after it is an empty list, so `allow:` allows nothing. */
const names = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : (value ?? []))),
  v.array(text, 'must be a list of names'),
);

const folders = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === 'string' ? [value] : value)),
  v.array(text, 'must be a list of folders'),
  v.transform((paths) => paths.map((path) => asFolder(resolvePath(path)))),
);

/** A Map keeps every name, where a record would drop `constructor` and its like. */
const named = v.pipe(
  mapping,
  v.transform((pairs) => new Map(Object.entries(pairs))),
);

/** Strict, because a misspelt `deny` would allow everything. */
const role = v.pipe(
  v.nullish(mapping, {}),
  v.strictObject({ allow: v.optional(names), deny: v.optional(names) }, onlyKeys('allow or deny')),
);

const KEYS = {
  name: v.nullish(text),
  model: v.nullish(text),
  instructions: v.nullish(text),
  sources: v.nullish(folders),
  tools: v.nullish(names),
  labels: v.nullish(v.pipe(named, v.map(text, names))),
  roles: v.nullish(v.pipe(named, v.map(text, role))),
  role: v.nullish(text),
  disclosure: v.nullish(
    v.picklist(['progressive', 'tool-list', 'eager'], 'must be progressive, tool-list or eager'),
  ),
  refresh: v.nullish(v.picklist(['replace', 'append'], 'must be replace or append')),
};
const shape = v.pipe(mapping, v.looseObject(KEYS));

/** Reads `agent.yaml`. An unknown `role` keeps the value, so that another role can still be chosen. */
export function parseAgentFile(source: string): Parsed<AgentSettings> {
  const { value, problems } = readShaped(source, shape);
  if (!value) return { problems };
  const { data, lineOf } = value;
  const report = (severity: Problem['severity'], key: string, message: string): number =>
    problems.push({ severity, message, line: lineOf([key]) });

  const settings = { ...DEFAULT_SETTINGS };
  let widensAccess = false;
  for (const [key, setting] of Object.entries(data)) {
    if (Object.hasOwn(KEYS, key)) {
      if (setting != null) Object.assign(settings, { [key]: setting });
      continue;
    }
    // Ignoring a misspelt `role`, or a `deny` that lost its indent, would lift the limits that were meant.
    const limitsAccess = /^(rol|allow|deny)/i.test(key) || (!!data.roles?.size && !data.role);
    widensAccess ||= limitsAccess;
    report(limitsAccess ? 'error' : 'warning', key, `${key} ${onlyKeys(Object.keys(KEYS).join(', '))}.`);
  }
  if (widensAccess) return { problems };

  if (settings.role !== undefined && !settings.roles.has(settings.role)) {
    const known = [...settings.roles.keys()].join(', ') || 'none';
    report('error', 'role', `The role “${settings.role}” is unknown. Roles in this file: ${known}.`);
  }
  return { value: settings, problems };
}
