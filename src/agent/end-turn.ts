import type { TurnEnd } from './events.ts';
import type { Failure } from './model.ts';
import type { Thread } from './thread.ts';

export const STOPPED: Failure = { kind: 'stopped', message: 'Stopped before the model finished.' };

/** Ends whatever has started, so that the next request is well formed. Also mends a thread after a crash. */
export function endTurn(thread: Thread, reason: TurnEnd, detail?: string): TurnEnd {
  const call = thread.calls.at(-1);
  if (call && !call.reply && !call.failure) thread.append({ type: 'call-failed', failure: STOPPED });
  // After a crash, the first of them may have run without its result being saved.
  const text =
    reason === 'interrupted' ? 'Interrupted. It may or may not have run.' : 'Not run: the turn ended.';
  for (const { id, name } of thread.unanswered) {
    thread.append({ type: 'tool-end', id, name, refusal: 'not-run', output: { text, isError: true } });
  }
  thread.append({ type: 'turn-end', reason, detail });
  return reason;
}
