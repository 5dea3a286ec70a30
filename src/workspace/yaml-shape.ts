import * as v from 'valibot';
import type { Parsed, Problem } from '../skills/problem.ts';
import { isMapping, readYaml, type YamlDocument } from '../skills/yaml.ts';

// Each message finishes a sentence that starts with the key at fault.

export const text = v.string('must be text. Put it in quotes');

/** valibot's objects take lists too, so this comes first in their pipes. */
export const mapping = v.custom<Record<string, unknown>>(isMapping, 'must be a set of “key: value” pairs');

/** Names the keys that a strict object takes, for one that is misspelt. */
export const onlyKeys = (keys: string): string => `is not a known key. Use ${keys}`;

export interface Shaped<Data> extends YamlDocument {
  data: Data;
}

/** Reads YAML and checks it against `shape`, with each fault on its line. Empty text counts as `{}`. */
export function readShaped<Shape extends v.GenericSchema>(
  source: string,
  shape: Shape,
): Parsed<Shaped<v.InferOutput<Shape>>> {
  const { value: document, problems } = readYaml(source);
  if (!document) return { problems };
  const { lineOf } = document;
  const result = v.safeParse(shape, document.data ?? {});
  if (result.success) return { value: { data: result.output, lineOf }, problems };
  return {
    problems: result.issues.slice(0, 20).map((issue): Problem => {
      const path = issue.path?.map(({ key }) => key as string | number) ?? [];
      const message = `${path.join('.') || 'The file'} ${issue.message}.`;
      return { severity: 'error', message, line: lineOf(path) };
    }),
  };
}
