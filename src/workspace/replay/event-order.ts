import * as v from 'valibot';
import type { ThreadEvent } from '../../agent/events.ts';
import { callsOf } from '../../agent/model.ts';
import { Thread } from '../../agent/thread.ts';
import { setup } from './event-shapes.ts';

/** Why the loop could not have put `event` next in `thread`, if that is so. */
function findFault(thread: Thread, event: ThreadEvent): string | undefined {
  const { events, state, calls, unanswered } = thread;
  if ((event.type === 'start') !== (events.length === 0)) return 'a thread starts once, at its first event';
  const isOutcome = event.type === 'call-end' || event.type === 'call-failed';
  if (isOutcome !== (events.at(-1)?.type === 'call-start'))
    return 'every call has one outcome, straight after it';
  if (event.type === 'tool-end') {
    const reply = ['call-end', 'tool-end'].includes(events.at(-1)!.type) && calls.at(-1)!.reply!;
    return reply && callsOf(reply).some(({ id }) => id === event.id)
      ? undefined
      : 'no call asked for this result';
  }
  if (unanswered.length > 0) return 'a tool call has no result';

  if (event.type === 'start') return;
  if (!state.setup)
    return event.type === 'setup' && v.is(setup, event.changes) ? undefined : 'the setup is missing';
  if (event.type === 'setup' || event.type === 'tools' || event.type === 'scan') return;
  if (!state.scan) return 'the first scan is missing';
  if (event.type === 'pin' && !state.catalog.has(event.name)) return 'the pinned skill is not in the catalog';
  if (event.type === 'probe' && !calls[event.call - 1]) return 'there is no such call';
  if (event.type === 'call-start') {
    if (!events.some(({ type }) => type === 'message')) return 'no message comes before this call';
    if (![...state.tools.values()].some(({ builtIn }) => builtIn)) return 'the built-in tools are missing';
  }
}

/** Views take the order of events on trust, so a thread from outside has to keep the loop's own. */
export function findOrderFault(events: readonly ThreadEvent[]): string | undefined {
  const thread = new Thread();
  for (const [index, event] of events.entries()) {
    const fault = findFault(thread, event);
    if (fault) return `Event ${index + 1} (${event.type}) is out of place: ${fault}.`;
    thread.accept(event);
  }
  if (!events.some(({ type }) => type === 'message')) return 'Its thread has no message.';
  if (thread.inTurn) return 'Its thread stops in the middle of a turn.';
}
