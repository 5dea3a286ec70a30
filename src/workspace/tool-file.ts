import * as v from 'valibot';
import { TOOLS_FOLDER } from '../agent/settings.ts';
import { findNameFault, findSchemaFaults } from '../agent/tool-schema.ts';
import { BUILT_IN_TOOLS, type ToolAnswer, type ToolSpec } from '../agent/tool.ts';
import { baseName } from '../skills/paths.ts';
import { failure, type Parsed } from '../skills/problem.ts';
import { mapping, onlyKeys, readShaped, text } from './yaml-shape.ts';

const ANSWER = { result: v.optional(v.unknown()), error: v.optional(text), run: v.optional(text) };
const ANSWER_KEYS = Object.keys(ANSWER);
const KEYS = {
  description: v.nullish(text, ''),
  input_schema: v.nullish(mapping, () => ({ type: 'object', properties: {} })),
  cases: v.nullish(
    v.array(
      v.pipe(
        mapping,
        v.strictObject({ when: v.nullish(mapping, {}), ...ANSWER }, onlyKeys('when, result, error or run')),
      ),
      'must be a list',
    ),
    [],
  ),
  ...ANSWER,
};
const shape = v.pipe(mapping, v.looseObject(KEYS));

export const isToolFile = (path: string): boolean =>
  path.startsWith(TOOLS_FOLDER) && /^[^/]+\.ya?ml$/i.test(path.slice(TOOLS_FOLDER.length));

export const toolNameOf = (path: string): string => baseName(path).replace(/\.ya?ml$/i, '');

/** Reads a file in `/tools/`. A tool that would make the API refuse a whole request has no value. */
export function parseToolFile(path: string, source: string): Parsed<ToolSpec> {
  const name = toolNameOf(path);
  const nameFault = BUILT_IN_TOOLS.includes(name) ? `${name} is a built-in tool.` : findNameFault(name);
  if (nameFault) return failure(`${nameFault} Rename the file.`);

  const { value, problems } = readShaped(source, shape);
  if (!value) return { problems };
  const { data, lineOf } = value;
  const warn = (at: (string | number)[], message: string): number =>
    problems.push({ severity: 'warning', message, line: lineOf(at) });

  const definition = { name, description: data.description.trim(), inputSchema: data.input_schema };
  const faults = findSchemaFaults(definition);
  if (faults.length > 0) return failure(faults.join(' '), lineOf(['input_schema']));

  const answerOf = (fields: Partial<typeof data>, at: (string | number)[]): ToolAnswer => {
    const given = ANSWER_KEYS.filter((key) => fields[key] !== undefined);
    if (given.length > 1) warn(at, `Give one of result, error and run. Only ${given.at(-1)} is used.`);
    if (fields.run !== undefined) return { run: fields.run };
    if (fields.error !== undefined) return { error: fields.error };
    return { result: given.length > 0 ? fields.result : 'Done.' };
  };

  if (!definition.description) warn(['description'], 'Add a description: the model chooses tools by it.');
  for (const key of Object.keys(data).slice(0, 100)) {
    if (Object.hasOwn(KEYS, key) || (key === 'name' && data[key] === name)) continue;
    if (key === 'name') warn([key], `A tool is named by its file, so this one is ${name}.`);
    else warn([key], `${key} ${onlyKeys(Object.keys(KEYS).join(', '))}.`);
  }
  const cases = data.cases.map((entry, index) => ({
    when: entry.when,
    answer: answerOf(entry, ['cases', index]),
  }));
  return { value: { definition, path, cases, answer: answerOf(data, ['result']) }, problems };
}
