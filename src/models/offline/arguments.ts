import type { JsonObject, ToolDefinition } from '../../agent/tool.ts';
import { shellWord } from '../../skills/text.ts';
import { keywordsOf } from './keywords.ts';

interface Property {
  type?: string;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
}

const QUOTED = /["“「]([^"”」]{1,200})["”」]/;
const LEADING_PINS = /^\s*(?:\/[^\s/]+\s+)+/;
const NAME = String.raw`\p{Lu}[\p{Ll}\p{Lu}-]+(?: \p{Lu}[\p{Ll}-]+)*`;
/** Capitalised words that do not open a sentence, or that stand beside Chinese, which has no capitals. */
const NAMES = new RegExp(
  String.raw`(?<=[^.!?\s] |[\p{sc=Han}，：])${NAME}|^${NAME}(?=['’]s| ?\p{sc=Han})`,
  'gu',
);

/** What a message is about: a quoted phrase, or its first name. Acronyms such as CRM come last. */
function subjectOf(message: string): string | undefined {
  const words = message.replace(LEADING_PINS, '');
  const names = (words.match(NAMES) ?? []).filter((name) => keywordsOf(name).size > 0);
  return QUOTED.exec(message)?.[1] ?? names.find((name) => /\p{Ll}/u.test(name)) ?? names[0];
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
    const isMentioned = (option: unknown): boolean =>
      message.toLowerCase().includes(String(option).toLowerCase());
    if (options) return options.find(isMentioned) ?? options[0];
    if (preset !== undefined) return preset;
    if (type === 'number' || type === 'integer') return Number(/\d+/.exec(message)?.[0] ?? minimum ?? 1);
    if (type === 'boolean') return false;
    if (type === 'array') return [];
    if (type === 'object') return {};
    const named = /id$/i.test(key) ? /\b[a-z]+-\d+\b/i.exec(message)?.[0] : subjectOf(message);
    return named ?? fromResults(key, results) ?? message;
  };
  const keys = required.length > 0 ? required : Object.keys(properties).slice(0, 1);
  return Object.fromEntries(keys.map((key) => [key, guess(key)]));
}

/** Fills a command's `<placeholders>` with the message's subject, then its numbers. Gives up if there are too few. */
export function fillCommand(command: string, message: string): string | undefined {
  const values = [subjectOf(message), ...(message.match(/\d+/g) ?? [])].filter(
    (value) => value !== undefined,
  );
  const [start, ...rest] = command.replace(/ \[[^[\]]*\]/g, '').split(/<[^<>]+>/);
  if (rest.length > values.length) return undefined;
  return (start + rest.map((text, index) => shellWord(values[index]!) + text).join('')).trim();
}
