import * as v from 'valibot';
import type { ThreadEvent } from '../../agent/events.ts';
import { isMapping } from '../../skills/yaml.ts';

/** More lines than any file that the agent can read. Views make a list as long as this number. */
const MOST_LINES = 5_000_000;
const LATEST_TIME = 8.64e15;

const text = v.string();
const texts = v.array(text);
const flag = v.boolean();
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const line = v.pipe(count, v.maxValue(MOST_LINES));
const json = v.custom<Record<string, unknown>>(isMapping);
const provider = v.picklist(['anthropic', 'openai']);
const source = v.picklist(['live', 'offline', 'scripted', 'human']);
export const toolChanges = v.picklist(['add-and-remove', 'add', 'none']);
export const time = v.pipe(v.number(), v.minValue(0), v.maxValue(LATEST_TIME));

export const setup = v.object({
  labels: v.array(v.tuple([text, texts])),
  always: texts,
  denied: texts,
  model: v.object({
    id: text,
    provider,
    known: flag,
    maxTokens: count,
    thinks: flag,
    toolChanges,
    caching: v.picklist(['marked', 'automatic']),
  }),
  role: v.nullable(text),
  disclosure: v.picklist(['progressive', 'tool-list', 'eager']),
  refresh: v.picklist(['replace', 'append']),
  instructions: text,
  wording: v.object({ preamble: text, entry: text, eagerPreamble: text, eagerEntry: text }),
});

const skill = v.object({
  name: text,
  description: text,
  path: text,
  includeTools: texts,
  hidden: flag,
  lines: v.object({ name: line, description: line, includeTools: v.optional(line), body: line }),
  bodyBytes: count,
});

const tool = v.object({
  definition: v.object({ name: text, description: text, inputSchema: json }),
  builtIn: flag,
  path: v.optional(text),
});

const read = v.object({ path: text, version: text, firstLine: line, lastLine: line, totalLines: line });

const outcome = {
  name: text,
  output: v.object({
    text,
    isError: v.optional(flag),
    media: v.optional(v.object({ mediaType: text, base64: text })),
    read: v.optional(read),
    revisions: v.optional(
      v.array(v.object({ path: text, before: v.optional(text), after: v.optional(text) })),
    ),
    used: v.optional(v.array(v.object({ path: text, size: count }))),
  }),
  refusal: v.optional(v.picklist(['not-offered', 'role', 'invalid-input', 'not-run'])),
};

const native = v.optional(v.object({ provider, value: json }));
const reply = v.object({
  parts: v.array(
    v.variant('type', [
      v.object({ type: v.picklist(['text', 'thinking']), text, native }),
      v.object({ type: v.literal('call'), id: text, name: text, input: json, native }),
      v.object({ type: v.literal('opaque'), native }),
    ]),
  ),
  stop: v.picklist(['done', 'tool-use', 'paused', 'cut-short', 'refused']),
  note: v.optional(text),
  source: v.optional(source),
  id: v.optional(text),
  usage: v.optional(v.object({ uncached: count, cacheRead: count, cacheWrite: count, output: count })),
  cacheMiss: v.optional(text),
  droppedThinking: v.optional(count),
  thinkingRefused: v.optional(flag),
});

const FAILURES = [
  'key',
  'cors',
  'network',
  'rate-limit',
  'overloaded',
  'cut',
  'context',
  'request',
  'stopped',
] as const;

const SHAPES = {
  start: v.object({ format: count }),
  setup: v.object({ changes: v.partial(setup) }),
  tools: v.object({ defined: v.array(tool), removed: texts }),
  scan: v.object({
    reason: v.picklist(['first', 'refresh']),
    diff: v.object({
      added: v.array(skill),
      changed: v.array(v.object({ before: skill, after: skill })),
      removed: v.array(skill),
    }),
    leftOut: v.array(
      v.object({
        path: text,
        status: v.picklist(['loaded', 'shadowed', 'skipped']),
        reason: v.optional(text),
      }),
    ),
    notice: v.optional(text),
    instructions: v.optional(v.array(v.tuple([text, text]))),
  }),
  message: v.object({ text }),
  pin: v.object({ name: text, text, read }),
  'pin-missed': v.object({ word: text, reason: text }),
  disclose: v.object({
    tools: texts,
    skill: text,
    cause: v.picklist(['read', 'pin', 'refresh', 'settings', 'eager']),
  }),
  withdraw: v.object({ tools: texts, cause: v.picklist(['role', 'unbound', 'undefined']) }),
  undisclosed: v.object({ skill: text, unresolved: texts, denied: texts }),
  'call-start': v.object({ source }),
  'call-end': v.object({ reply }),
  'call-failed': v.object({
    failure: v.object({ kind: v.picklist(FAILURES), message: text, detail: v.optional(text) }),
  }),
  'tool-end': v.object({ id: text, ...outcome }),
  probe: v.object({ call: count, ...outcome }),
  'turn-end': v.object({
    reason: v.picklist(['done', 'failed', 'stopped', 'limit', 'interrupted']),
    detail: v.optional(text),
  }),
};

type Complete<Value> = Value extends object ? { [Key in keyof Value]-?: Complete<Value[Key]> } : Value;
type Covered = {
  [Event in ThreadEvent as Event['type']]: Complete<
    v.InferOutput<(typeof SHAPES)[Event['type']]>
  > extends Complete<Omit<Event, 'type' | 'at'>>
    ? v.ObjectSchema<v.ObjectEntries, undefined>
    : 'This shape lacks a field of its event.';
};

/** Any event. Unknown fields are dropped, so an event or field without a shape above does not compile. */
export const event = v.variant(
  'type',
  Object.entries(SHAPES satisfies Covered).map(([type, { entries }]) =>
    v.object({ type: v.literal(type), ...entries, at: time }),
  ),
) as unknown as v.GenericSchema<unknown, ThreadEvent>;
