import { messageOf } from '../skills/text.ts';
import type { Host } from './agent.ts';
import type { TurnEnd } from './events.ts';
import { runThroughGate } from './gate.ts';
import { isEmpty, ModelError, type Failure, type Model, type Reply } from './model.ts';
import { applySkills } from './skills-middleware.ts';
import type { Thread } from './thread.ts';

export const CALL_LIMIT = 50;
const STOPPED: Failure = { kind: 'stopped', message: 'Stopped before the model finished.' };

/** Calls the model and runs its tools until it is done. However it ends, the thread can go on. */
export async function runTurn(thread: Thread, host: Host): Promise<TurnEnd> {
  try {
    for (let calls = 0; !host.signal.aborted; calls++) {
      if (thread.finalReply && thread.finalReply.stop !== 'paused') return endTurn(thread, 'done');
      if (calls === (host.callLimit ?? CALL_LIMIT)) return endTurn(thread, 'limit');
      const agent = await host.loadAgent();
      // A paused reply goes back as it is: nothing may come between it and its continuation.
      if (!thread.finalReply) await applySkills(thread, agent, host.takeRefresh?.());
      else if (!isAsLastCalled(thread, agent.model)) return endTurn(thread, 'done');

      const reply = await callModel(thread, agent.model, host);
      if (!reply) return endTurn(thread, host.signal.aborted ? 'stopped' : 'failed');
      if (isEmpty(reply)) return endTurn(thread, 'done');

      for (const toolCall of thread.unanswered) {
        if (host.signal.aborted) break;
        const outcome = await runThroughGate(toolCall, thread.calls.at(-1)!, await host.loadAgent(), host);
        thread.append({ type: 'tool-end', id: toolCall.id, ...outcome });
      }
    }
    return endTurn(thread, 'stopped');
  } catch (error) {
    return endTurn(thread, 'failed', messageOf(error));
  }
}

const isAsLastCalled = ({ state, calls }: Thread, { setup }: Model): boolean =>
  state === calls.at(-1)?.state && JSON.stringify(setup) === JSON.stringify(state.setup?.model);

async function callModel(thread: Thread, model: Model, { signal, onText }: Host): Promise<Reply | undefined> {
  thread.append({ type: 'call-start', source: model.source });
  try {
    const reply = withoutUnfinished(await model.call(thread.calls.at(-1)!.prompt, { signal, onText }));
    thread.append({ type: 'call-end', reply });
    return reply;
  } catch (error) {
    const failure: Failure =
      error instanceof ModelError ? error.failure : { kind: 'request', message: messageOf(error) };
    thread.append({ type: 'call-failed', failure: signal.aborted ? STOPPED : failure });
  }
}

function withoutUnfinished(reply: Reply): Reply {
  if (reply.stop === 'refused') return { ...reply, parts: [] };
  if (reply.stop !== 'cut-short') return reply;
  const lastText = reply.parts.findLastIndex(({ type }) => type === 'text');
  return { ...reply, parts: reply.parts.slice(0, lastText + 1).filter(({ type }) => type !== 'call') };
}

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
