import { turnsOf } from '../../analysis/turns.ts';
import { groupOf } from '../../runtime/thread-log.ts';
import type { Session } from './session.svelte.ts';

/** Sends `messages` in a new attempt that shares the thread up to its message event at `index`. */
export function rerun(session: Session, index: number, messages: readonly string[]): Promise<void> {
  const { info, thread: original } = session;
  const inherited = original.events.slice(0, index);
  const shared = inherited.some(({ type }) => type === 'message') ? inherited : [];
  session.startThread(shared, { group: groupOf(info), from: shared.length });
  return session.run(async (thread, host, { applySkills, sendMessage }) => {
    await applySkills(thread, await host.loadAgent(), true);
    for (const text of messages) if ((await sendMessage(thread, text, host)) !== 'done') break;
  });
}

/** The same messages in a new thread, on the files as they are now. */
export const runAgain = (session: Session): Promise<void> =>
  rerun(
    session,
    0,
    turnsOf(session.thread.events).map(({ message }) => message),
  );
