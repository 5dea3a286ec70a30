import {
  CORE_SCHEMA,
  EVENT_ID,
  YAMLException,
  constructFromEvents,
  getScalarValue,
  mergeTag,
  parseEvents,
  type Event,
  type Schema,
} from 'js-yaml';
import { failure, type Parsed } from './problem.ts';
import { messageOf, splitLines } from './text.ts';

const MAX_DEPTH = 64;
/** In characters, of the text and of what its aliases expand to. */
const MAX_SIZE = 10_000_000;
const SCHEMA = CORE_SCHEMA.withTags(mergeTag);

/** What comes along when text is copied from a page or a chat. The parser's own message would not name it. */
const COPIED: [RegExp, string][] = [
  [/^```/, 'a ``` line is not part of the file. Remove it'],
  [/^ *([\w-]+:)?\u00a0/, 'this line has a no-break space. Retype it as an ordinary one'],
  [/^\s*\/\//, '// does not start a comment. Remove the line'],
];

/** Keys and list indexes, from the root down. */
export type YamlPath = readonly (string | number)[];

export interface YamlDocument {
  /** `undefined` for empty or comment-only text. */
  data: unknown;
  /** The line, counted from 1, of the key or item at `path`, or else of the nearest one above it. */
  lineOf: (path: YamlPath) => number;
}

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Never throws. Refuses deep nesting, and aliases that expand without end or out of all proportion. */
export function readYaml(text: string, schema: Schema = SCHEMA): Parsed<YamlDocument> {
  if (text.length > MAX_SIZE) return failure('This YAML is longer than 10 million characters.');
  try {
    const events = parseEvents(text, { maxDepth: MAX_DEPTH });
    const [data, ...others] = constructFromEvents(events, { source: text, schema });
    if (others.some(Boolean)) return failure('A --- line splits this YAML in two. Remove that line.');
    if (events.some(({ type }) => type === EVENT_ID.ALIAS) && roomAfter(data, MAX_SIZE, MAX_DEPTH) < 0) {
      return failure('The aliases (*name) in this YAML expand too far.');
    }
    const lineOf = (path: YamlPath): number =>
      text.slice(0, offsetOf(path, events, text)).split(/\r\n|\r|\n/).length;
    return { value: { data: data ?? undefined, lineOf }, problems: [] };
  } catch (error) {
    const lines = splitLines(text);
    for (const [pattern, cause] of COPIED) {
      const index = lines.findIndex((line) => pattern.test(line));
      if (index >= 0) return failure(`This is not valid YAML: ${cause}.`, index + 1);
    }
    const { reason, mark } =
      error instanceof YAMLException ? error : { reason: messageOf(error), mark: null };
    return failure(`This is not valid YAML: ${reason}.`, (mark?.line ?? 0) + 1);
  }
}

/** What is left of `room` once `value` is written out in full. Stops as soon as that is negative. */
function roomAfter(value: unknown, room: number, depth: number): number {
  if (typeof value !== 'object' || value === null) return room - String(value).length - 8;
  if (depth === 0) return -1;
  for (const [key, item] of Object.entries(value)) {
    room = roomAfter(item, room - key.length - 8, depth - 1);
    if (room < 0) break;
  }
  return room;
}

function offsetOf(path: YamlPath, events: readonly Event[], text: string): number {
  let offset = 0;
  let node = 1; // The document itself is event 0.
  for (const step of path) {
    const type = events[node]?.type;
    if (type !== EVENT_ID.MAPPING && type !== EVENT_ID.SEQUENCE) break;
    let child = node + 1;
    for (let index = 0; ; index++) {
      const event = events[child];
      if (!event || event.type === EVENT_ID.POP) return offset;
      node = type === EVENT_ID.MAPPING ? skipNode(events, child) : child;
      const isScalar = event.type === EVENT_ID.SCALAR;
      if (type === EVENT_ID.SEQUENCE ? index === step : isScalar && getScalarValue(text, event) === step) {
        offset = Math.max(offset, isScalar ? event.valueStart : 'start' in event ? event.start : 0);
        break;
      }
      child = skipNode(events, node);
    }
  }
  return offset;
}

/** The index of the first event after the node that starts at `index`. */
function skipNode(events: readonly Event[], index: number): number {
  let open = 0;
  do {
    const { type } = events[index++]!;
    if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) open++;
    else if (type === EVENT_ID.POP) open--;
  } while (open > 0);
  return index;
}
