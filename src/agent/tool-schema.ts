import { isMapping } from '../skills/yaml.ts';
import type { ToolDefinition } from './tool.ts';

const TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const COMBINERS = ['anyOf', 'oneOf', 'allOf'];
const MAX_DEPTH = 64;

export const findNameFault = (name: string): string | undefined =>
  /^[\w-]{1,128}$/.test(name)
    ? undefined
    : `“${name}” is not a tool name: use up to 128 of a-z, A-Z, 0-9, _ and -.`;

/** Why the API would refuse a request that offers this tool, one sentence each. */
export function findSchemaFaults({ name, inputSchema }: ToolDefinition): string[] {
  const faults = [findNameFault(name)].filter((fault) => fault !== undefined);
  if (inputSchema.type !== 'object') faults.push('input_schema must have “type: object”.');
  for (const keyword of COMBINERS.filter((keyword) => keyword in inputSchema)) {
    faults.push(`The API refuses ${keyword} at the top of input_schema. Move it into a property.`);
  }
  for (const key of isMapping(inputSchema.properties) ? Object.keys(inputSchema.properties) : []) {
    if (!/^[\w.-]{1,64}$/.test(key)) {
      faults.push(`“${key}” is not a property name: use up to 64 of a-z, A-Z, 0-9, _, . and -.`);
    }
  }
  return [...faults, ...findKeywordFaults(inputSchema, 'input_schema', 0)];
}

/** The ways in which hand-written JSON Schema is commonly invalid. Unknown keywords are allowed. */
function* findKeywordFaults(schema: unknown, at: string, depth: number): Generator<string> {
  if (typeof schema === 'boolean') return;
  if (!isMapping(schema) || depth > MAX_DEPTH) {
    yield depth > MAX_DEPTH
      ? `input_schema is nested more than ${MAX_DEPTH} deep.`
      : `${at} must be a schema, such as { type: string }.`;
    return;
  }

  for (const [keyword, value] of Object.entries(schema)) {
    if (value === undefined) continue;
    const here = `${at}.${keyword}`;
    if (keyword === 'type') {
      if (![value].flat().every((type) => TYPES.includes(type))) {
        yield `${here} must be one of ${TYPES.join(', ')}.`;
      }
    } else if (keyword === 'required') {
      if (!Array.isArray(value) || value.some((item) => typeof item !== 'string')) {
        yield `${here} must be a list of property names, beside “properties”.`;
      }
    } else if (/^(description|title|pattern|format)$/.test(keyword)) {
      if (typeof value !== 'string') yield `${here} must be text.`;
    } else if (/^((exclusiveM|m)(in|ax)imum|m(in|ax)(Length|Items|Properties)|multipleOf)$/.test(keyword)) {
      if (typeof value !== 'number') yield `${here} must be a number.`;
    } else if (/^(items|not|additionalProperties)$/.test(keyword)) {
      yield* findKeywordFaults(value, here, depth + 1);
    } else if (/^(properties|\$defs|enum|prefixItems|(any|one|all)Of)$/.test(keyword)) {
      const isNamed = keyword === 'properties' || keyword === '$defs';
      if (!(isNamed ? isMapping(value) : Array.isArray(value))) {
        yield `${here} must be ${isNamed ? 'a set of “name: schema” pairs' : 'a list'}.`;
      } else if (keyword !== 'enum') {
        for (const [key, part] of Object.entries(value as object)) {
          yield* findKeywordFaults(part, `${here}.${key}`, depth + 1);
        }
      }
    }
  }
}
