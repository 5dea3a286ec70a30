import { CORE_SCHEMA, defineScalarTag } from 'js-yaml';
import { MISREAD, SKIPPED, type Sections } from './fences.ts';
import { failure, replaceLines, type Parsed, type Problem } from './problem.ts';
import { isMapping, readYaml, type YamlPath } from './yaml.ts';

const MAX_LINES = 2000;
const MAX_CHARACTERS = 200_000;

/** As deepagents reads YAML: no merge keys, and an unknown `!tag` is dropped. */
const FRONTMATTER_SCHEMA = CORE_SCHEMA.withTags(
  defineScalarTag('!', { matchByTagPrefix: true, resolve: (text) => text, identify: () => false }),
);

/** Our own two keys are recognised even when they are typed loosely. */
const KEY = /^(?:(name|description) *[:：]|([\w-]+) *:(?=\s|$))\s*/i;

export interface Frontmatter {
  data: Record<string, unknown>;
  /** A line of the file, counted from 1. */
  lineOf: (path: YamlPath) => number;
  /** The first and last line of a key with its value. */
  spanOf: (path: YamlPath) => [number, number];
}

/** A top-level key with the lines that belong to it. `at` is the index of the first. */
interface Entry {
  key: string;
  at: number;
  lines: string[];
}

interface Repair {
  message: string;
  label: string;
  lines: string[];
  severity?: Problem['severity'];
}

const read = (lines: string[]): ReturnType<typeof readYaml> =>
  readYaml(`${lines.join('\n')}\n`, FRONTMATTER_SCHEMA);
const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();
const isContent = (line: string): boolean => /^[^#]/.test(line.trim());

/** A scalar as text. Lists, mappings and nothing give ''. */
export const textOf = (value: unknown): string =>
  typeof value === 'object' || value === undefined ? '' : `${value as string}`.trim();

/** Reads frontmatter as its author meant it. Each repair comes back as a warning whose fix makes it for good. */
export function readFrontmatter({ yaml, yamlLine }: Sections): Parsed<Frontmatter> {
  if (yaml.length > MAX_LINES || yaml.join('').length > MAX_CHARACTERS) {
    return failure('The frontmatter is over 2,000 lines or 200,000 characters. Is its closing --- missing?');
  }
  const lines = [...yaml];
  const problems: Problem[] = [];
  let parsed = read(lines);
  const asWritten = parsed.value?.data;

  const entries = splitEntries(lines);
  for (const entry of entries) {
    const repair =
      !parsed.value && entries.findLast(({ key }) => key === entry.key) !== entry
        ? {
            message: `${entry.key} is given twice; the last one counts. ${SKIPPED}`,
            label: 'Remove it',
            lines: [],
          }
        : findRepair(entry, isMapping(asWritten) ? asWritten : undefined);
    if (!repair) continue;
    const { message, severity = 'warning' } = repair;
    const line = yamlLine + entry.at;
    const fix = replaceLines(repair.label, line, line + entry.lines.length - 1, repair.lines);
    problems.push({ severity, message, line, fix });
    // Blank lines stand in for those that a repair takes away, so that later lines keep their numbers.
    if (severity !== 'info')
      entry.lines.forEach((_, index) => (lines[entry.at + index] = repair.lines[index] ?? ''));
  }
  if (problems.length > 0) parsed = read(lines);

  const { value } = parsed;
  if (!value) {
    const errors = parsed.problems.map((error) => ({
      ...error,
      line: yamlLine + Math.min(error.line, lines.length) - 1,
    }));
    return { problems: [...errors, ...problems] };
  }
  const data = value.data ?? {};
  if (!isMapping(data)) return failure('The frontmatter must be “key: value” lines.', yamlLine);

  const spanOf = (path: YamlPath): [number, number] => {
    const first = value.lineOf(path) - 1;
    const indent = lines[first]!.search(/\S/);
    let last = first;
    for (let at = first + 1; at < lines.length; at++) {
      const line = lines[at]!;
      if (!isContent(line)) continue;
      if (line.search(/\S/) <= indent && !/^\s*(- |[\]}])/.test(line)) break;
      last = at;
    }
    return [yamlLine + first, yamlLine + last];
  };
  return { value: { data, lineOf: (path) => yamlLine + value.lineOf(path) - 1, spanOf }, problems };
}

function splitEntries(lines: readonly string[]): Entry[] {
  const starts = lines.flatMap((line, at) => (KEY.test(line) ? [at] : []));
  return starts.map((at, index) => {
    const own = lines.slice(at, starts[index + 1]);
    const [, ownKey, otherKey] = KEY.exec(own[0]!)!;
    return {
      key: ownKey?.toLowerCase() ?? otherKey!,
      at,
      lines: own.slice(0, own.findLastIndex(isContent) + 1),
    };
  });
}

/** `asWritten` is the whole frontmatter's data, if it is valid YAML as it stands. */
function findRepair({ key, lines }: Entry, asWritten?: Record<string, unknown>): Repair | undefined {
  const isOwn = key === 'name' || key === 'description';
  if (asWritten && !isOwn) return undefined;
  const [first, rest] = [lines[0]!.replace(KEY, ''), lines.slice(1)];
  const text = squeeze([first.replace(/^[>|][+-]?\s*$/, ''), ...rest].join(' '));
  const quoted = { label: 'Put it in quotes', lines: [`${key}: ${quote(text)}`] };

  if (isOwn && !new RegExp(`^${key} *:([ \\t]|$)`).test(lines[0]!)) {
    if (asWritten?.[key] !== undefined) return undefined;
    const retyped = [`${key}: ${first}`, ...rest];
    const [label, message] = [`Write “${key}: ”`, `This key must be typed “${key}: ”. ${SKIPPED}`];
    return { message, label, lines: findRepair({ key, at: 0, lines: retyped })?.lines ?? retyped };
  }

  const data = asWritten ?? read(lines).value?.data;
  if (!isMapping(data)) {
    const spaced = lines.map((line) => line.replace(/^\s+/, (indent) => indent.replace(/[^ ]/g, '  ')));
    if (read(spaced).value) {
      return {
        message: `YAML is indented with spaces, not tabs. ${SKIPPED}`,
        label: 'Use spaces',
        lines: spaced,
      };
    }
    const cause = /: |:$/.test(text) && (first || isOwn) ? 'A colon in unquoted text' : `The value of ${key}`;
    const message = `${cause} is not valid YAML. ${SKIPPED}`;
    return first || isOwn
      ? { message, ...quoted }
      : { message, ...quoted, lines: spaced.map(quoteIfInvalid) };
  }

  // Valid YAML can still say something else: “ #” starts a comment, 1.10 is a number, and [beta] is a list.
  const value = data[key];
  if (!isOwn || !text || (typeof value === 'string' && /^["'>|*]/.test(first || text))) return undefined;
  const seen = squeeze(textOf(value));
  if (seen === text) return undefined;
  const lost = text.startsWith(seen) ? text.slice(seen.length).trim() : '';
  if (/^#( |$)/.test(lost) || (key === 'name' && lost.startsWith('#'))) {
    return {
      ...quoted,
      severity: 'info',
      message: `“${lost}” is a YAML comment, so the model never sees it.`,
    };
  }
  const message =
    seen && lost.startsWith('#')
      ? `“ #” starts a YAML comment, so deepagents would cut this to “${seen}”.`
      : `Without quotes YAML does not read this ${key} as typed. ${MISREAD}`;
  return { message, ...quoted };
}

/** Quotes that the author put around the whole text are not part of it. */
const quote = (text: string): string => JSON.stringify(text.replace(/^(["'])(.*)\1$/, '$2'));

function quoteIfInvalid(line: string): string {
  const [, key, text] = /^(\s+(?:[\w-]+:|-) +)(.+)$/.exec(line) ?? [];
  return key && !read([line]).value ? key + quote(text!.trim()) : line;
}
