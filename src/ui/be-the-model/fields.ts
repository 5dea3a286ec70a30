import type { JsonObject, ToolDefinition } from '../../agent/tool.ts';
import { isMapping } from '../../skills/yaml.ts';

export interface Field {
  key: string;
  /** Text is taken as typed. Anything else is written as JSON. */
  isText: boolean;
  required: boolean;
  hint: string;
}

export function fieldsOf({ inputSchema: { properties, required } }: ToolDefinition): Field[] {
  return Object.entries(isMapping(properties) ? properties : {}).map(([key, schema]) => {
    const { type, description, enum: options } = isMapping(schema) ? schema : {};
    const isRequired = Array.isArray(required) && required.includes(key);
    const hints = [
      isRequired ? '' : 'optional',
      Array.isArray(options) ? options.join(', ') : type === 'string' ? '' : type,
      description,
    ];
    const hint = hints.filter((part) => typeof part === 'string' && part).join('; ');
    return { key, isText: type === 'string', required: isRequired, hint };
  });
}

/** What is not JSON goes on as text, so that the tool's own check answers it, as it would a model's slip. */
function valueOf(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

export const inputFrom = (fields: readonly Field[], typed: ReadonlyMap<string, string>): JsonObject =>
  Object.fromEntries(
    fields.flatMap(({ key, isText }) => {
      const text = typed.get(key);
      return text ? [[key, isText ? text : valueOf(text)]] : [];
    }),
  );

/** The arguments of a tool whose schema the model has not seen. Nothing, if they are not a JSON object. */
export function parseInput(typed: string): JsonObject | undefined {
  const value = valueOf(typed.trim() || '{}');
  return isMapping(value) ? value : undefined;
}
