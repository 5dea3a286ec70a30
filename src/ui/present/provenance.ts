import type { ReplySource } from '../../agent/model.ts';
import { formatNames } from '../../analysis/format.ts';
import type { ThreadView } from '../../analysis/thread-view.ts';

const WRITERS: Record<Exclude<ReplySource, 'live'>, string> = {
  offline: 'the offline model (not an LLM)',
  scripted: 'a script',
  human: 'a person',
};

/** Who really wrote a thread's replies, for people who did not see it run. */
export function provenanceOf({ calls }: ThreadView): string {
  const writers = calls.map(({ source, prompt }) => (source === 'live' ? prompt.model.id : WRITERS[source]));
  return writers.length > 0 ? `Replies by ${formatNames([...new Set(writers)])}` : '';
}
