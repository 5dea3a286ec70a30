import type { Host } from '../agent/agent.ts';
import type { ThreadEvent } from '../agent/events.ts';
import { CALL_LIMIT } from '../agent/settings.ts';
import { textOf } from '../agent/model.ts';
import { activeSkills } from '../agent/thread-state.ts';
import type { Thread } from '../agent/thread.ts';
import { viewOf } from '../analysis/thread-view.ts';
import { sendMessage } from '../runtime/send.ts';
import { messageOf } from '../skills/text.ts';
import { conductOf } from './conduct.ts';
import type { Dispatcher } from './dispatcher.ts';
import { checkExpectations, type Check } from './expectations.ts';
import { gradeAnswer } from './grade.ts';
import type { EvalTest, QueryTest, TaskTest, Test } from './suite.ts';
import type { Opening, TestBed, Trial } from './test-bed.ts';

export interface Sampling {
  /** How often each query runs. */
  repeats: number;
  /** How many model calls a query has in which to read the skill. */
  queryCalls: number;
}

export const DEFAULT_SAMPLING: Sampling = { repeats: 3, queryCalls: 3 };

export interface Outcome {
  key: string;
  /** The skills that were activated, in order. */
  skills: string[];
  /** Set when the trial says nothing about the skill, because something else went wrong. */
  error?: string;
  checks?: Check[];
  answer?: string;
  tokens?: number;
}

export interface Played {
  outcome: Outcome;
  /** Missing if the trial could not be set up. `events` are those after the opening. */
  thread?: { opening: Opening; events: ThreadEvent[] };
}

type Findings = Omit<Outcome, 'key'>;

/** `index` is the test's place in its run. */
export function trialsOf(test: Test, index: number, { repeats }: Sampling): Trial[] {
  const count = { query: repeats, task: 1, eval: 2 }[test.kind];
  return Array.from({ length: count }, (_, number) => ({
    key: `${index}.${number}`,
    test,
    withoutSkill: test.kind === 'eval' && number === 1,
  }));
}

/** Why the turn that has just ended cannot be judged, if that is so. */
function findError({ events, calls }: Thread): string | undefined {
  const end = events.at(-1);
  const { failure, reply } = calls.at(-1) ?? {};
  if (failure) return [failure.message, failure.detail].filter(Boolean).join(' ');
  if (end?.type === 'turn-end' && end.reason === 'failed') return end.detail;
  if (reply?.stop === 'refused') return 'The model refused to answer.';
  if (reply?.stop === 'cut-short' && !textOf(reply))
    return 'The reply was cut short before it said anything.';
}

async function playQuery(test: QueryTest, thread: Thread, host: Host): Promise<Findings> {
  const active = (): string[] => activeSkills(thread.state).map(({ name }) => name);
  const decided = new AbortController();
  thread.onAppend = () => {
    if (active().includes(test.skill)) decided.abort();
  };
  await sendMessage(thread, test.title, { ...host, signal: AbortSignal.any([host.signal, decided.signal]) });
  return { skills: active(), error: decided.signal.aborted ? undefined : findError(thread) };
}

async function playTask(
  test: TaskTest | EvalTest,
  thread: Thread,
  host: Host,
  dispatcher: Dispatcher,
): Promise<Findings> {
  for (const message of test.messages) {
    const end = await sendMessage(thread, message, host);
    const error = findError(thread);
    if (error) return { skills: [], error };
    if (end !== 'done') {
      const detail = `It was still at work after ${CALL_LIMIT} calls.`;
      return { skills: [], checks: [{ label: 'Finishes', passed: false, detail }] };
    }
  }
  const view = viewOf(thread, dispatcher.facts);
  const conduct = conductOf(view);
  const findings = { skills: conduct.skills, answer: conduct.answer, tokens: conduct.tokens };
  if (test.kind === 'task')
    return { ...findings, checks: checkExpectations(test.expect, { ...view, ...conduct }) };
  if (dispatcher.model.source !== 'live' || test.statements.length === 0) return findings;
  return gradeAnswer(dispatcher, test, conduct).then(
    (checks) => ({ ...findings, checks }),
    (error: unknown) => ({ ...findings, error: `Grading failed. ${messageOf(error)}` }),
  );
}

/** Gives nothing for a trial that was cut off by a stop, as that has yet to be run. */
export async function playTrial(
  trial: Trial,
  bed: TestBed,
  dispatcher: Dispatcher,
  { queryCalls }: Sampling,
): Promise<Played | undefined> {
  const { key, test } = trial;
  const { signal } = dispatcher;
  const opened = await bed.open(trial).catch(messageOf);
  if (typeof opened === 'string') return { outcome: { key, skills: [], error: opened } };
  const { thread, opening, host } = opened;
  const findings = await (test.kind === 'query'
    ? playQuery(test, thread, { ...host, signal, callLimit: queryCalls })
    : playTask(test, thread, { ...host, signal }, dispatcher));
  if (signal.aborted) return undefined;
  // A query that has its verdict is done, though to the loop it was stopped or ran out of calls.
  const events = thread.events
    .slice(opening.events.length)
    .map((event) =>
      test.kind === 'query' && !findings.error && event.type === 'turn-end'
        ? { ...event, reason: 'done' as const }
        : event,
    );
  return { outcome: { key, ...findings }, thread: { opening, events } };
}
