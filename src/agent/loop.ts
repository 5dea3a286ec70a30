import { messageOf } from '../skills/text.ts';
import type { Host } from './agent.ts';
import { endTurn, STOPPED } from './end-turn.ts';
import type { TurnEnd } from './events.ts';
import { runThroughGate } from './gate.ts';
import { isEmpty, ModelError, type Failure, type Model, type Reply } from './model.ts';
import { CALL_LIMIT } from './settings.ts';
import { applySkills } from './skills-middleware.ts';
import type { Thread } from './thread.ts';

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
