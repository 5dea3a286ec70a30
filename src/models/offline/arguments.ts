import type { JsonObject, ToolDefinition } from '../../agent/tool.ts';

interface Property {
  type?: string;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
}

/** The first name in a message: a quoted phrase, or capitalised words that do not open a sentence. */
function subjectOf(message: string): string | undefined {
  const quoted = /["“「]([^"”」]+)["”」]/.exec(message)?.[1];
  const names = message.match(/(?<=[^.!?\s]\s+|\p{sc=Han})\p{Lu}[\p{Ll}\p{Lu}-]+(?: \p{Lu}[\p{Ll}-]+)*/gu);
  return quoted ?? names?.[0];
}

/** A value from the latest result that has this key, or has `id` when the key ends in it. */
function fromResults(key: string, results: readonly string[]): string | undefined {
  const keys = [key, ...(/id$/i.test(key) ? ['id'] : [])].map((name) => `"${name}":"`);
  for (const result of results.toReversed()) {
    const found = keys.find((candidate) => result.includes(candidate));
    if (found) return result.split(found)[1]!.split('"')[0];
  }
}

/** Fills a tool's required arguments, or its first one if none is required. */
export function guessArguments(
  { inputSchema }: Pick<ToolDefinition, 'inputSchema'>,
  message: string,
  results: readonly string[] = [],
): JsonObject {
  const properties = (inputSchema.properties ?? {}) as Record<string, Property>;
  const required = (inputSchema.required ?? []) as string[];
  const guess = (key: string): unknown => {
    const { type, enum: options, default: preset, minimum } = properties[key] ?? {};
    if (options)
      return (
        options.find((option) => message.toLowerCase().includes(String(option).toLowerCase())) ?? options[0]
      );
    if (preset !== undefined) return preset;
    if (type === 'number' || type === 'integer') return Number(/\d+/.exec(message)?.[0] ?? minimum ?? 1);
    if (type === 'boolean') return false;
    if (type === 'array') return [];
    if (type === 'object') return {};
    const named = /id$/i.test(key) ? undefined : subjectOf(message);
    return named ?? fromResults(key, results) ?? message;
  };
  return Object.fromEntries(
    (required.length > 0 ? required : Object.keys(properties).slice(0, 1)).map((key) => [key, guess(key)]),
  );
}
