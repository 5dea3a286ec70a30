import * as v from 'valibot';
import { EVENT_FORMAT } from '../../agent/events.ts';
import { resolvePath } from '../../skills/paths.ts';
import { findOrderFault } from './event-order.ts';
import { event, time, toolChanges } from './event-shapes.ts';
import { DATA_ID, REPLAY_FORMAT, type Replay } from './replay.ts';

const MOST_DEPTH = 200;

const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
const facts = v.partial(
  v.object({
    prices: v.object({ input: amount, output: amount, cacheRead: amount, cacheWrite: amount }),
    context: amount,
    cacheMinimum: amount,
    toolChanges,
  }),
);
const path = v.pipe(
  v.string(),
  v.check((value) => value !== '/' && value === resolvePath(value)),
);
const shape = v.object({
  format: v.literal(REPLAY_FORMAT),
  name: v.string(),
  saved: time,
  events: v.array(event),
  files: v.array(v.object({ path, base64: v.string() })),
  facts: v.record(v.string(), facts),
});
const newer = v.union([
  v.object({ format: v.pipe(v.number(), v.gtValue(REPLAY_FORMAT)) }),
  v.object({ events: v.tuple([v.object({ format: v.pipe(v.number(), v.gtValue(EVENT_FORMAT)) })]) }),
]);

export const damaged = (why: string): Error => new Error(`This replay is damaged. ${why}`);

const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner)));

/** A replay's data is untrusted. What this returns is safe to show and to store; otherwise it throws why. */
export function parseReplay(json: string): Replay {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw damaged('Its data is incomplete or has been altered.');
  }
  if (v.is(newer, data))
    throw new Error('This replay was saved by a newer Skillscope. Update, and try again.');
  if (isDeeperThan(MOST_DEPTH, data)) throw damaged(`Its data is nested more than ${MOST_DEPTH} deep.`);
  const { success, output, issues } = v.safeParse(shape, data, { abortEarly: true });
  if (!success) throw damaged(`The value at ${v.getDotPath(issues[0]) ?? 'its top'} is missing or wrong.`);
  const fault = findOrderFault(output.events);
  if (fault) throw damaged(fault);
  return output;
}

/** Takes the data out of a replay's HTML as plain text. The page itself is never parsed or run. */
export function readReplay(html: string): Replay {
  const [, json] = new RegExp(`id="${DATA_ID}"[^<>]{0,80}>([^<]*)`).exec(html) ?? [];
  if (json === undefined) throw new Error('This HTML file is not a Skillscope replay.');
  return parseReplay(json);
}
