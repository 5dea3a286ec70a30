import { toBase64 } from '@exodus/bytes/base64.js';
import type { ThreadEvent } from '../../agent/events.ts';
import { describeFailure } from '../../agent/failure-in-public.ts';
import { readInBatches, type Files } from '../../agent/files.ts';
import { pacer } from '../../agent/pace.ts';
import { parseReplay } from './read-replay.ts';
import { DATA_SLOT, MAX_REPLAY_MEGABYTES, REPLAY_FORMAT, type Replay } from './replay.ts';

/** The events that a replay takes: whole turns only, and failures without the endpoint's name or words. */
export function shareableEvents(events: readonly ThreadEvent[]): ThreadEvent[] {
  const lastEnd = events.findLastIndex(({ type }) => type === 'turn-end');
  const running = events.findIndex(
    ({ type }, index) => index > lastEnd && (type === 'message' || type === 'call-start'),
  );
  return events.slice(0, running < 0 ? undefined : running).map((event) => {
    if (event.type !== 'call-failed') return event;
    return { ...event, failure: { kind: event.failure.kind, message: describeFailure(event.failure) } };
  });
}

export function checkReplaySize(bytes: number): void {
  if (bytes > MAX_REPLAY_MEGABYTES * 2 ** 20)
    throw new Error(`A replay can be at most ${MAX_REPLAY_MEGABYTES} MB, and this one is larger.`);
}

/** Fills the page's template with a thread and the files as they are now. */
export async function writeReplay(
  template: string,
  contents: Pick<Replay, 'name' | 'events' | 'facts'>,
  files: Files,
): Promise<Blob> {
  const entries = [...files.entries.values()];
  checkReplaySize(entries.reduce((total, { size }) => total + (size * 4) / 3, 0));
  // Without `<`, no text can close the element that holds the data.
  const toJson = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');
  const opening = `${toJson({ format: REPLAY_FORMAT, saved: Date.now(), ...contents }).slice(0, -1)},"files":[`;
  // Better that the sender hears of a thread that will not open than the recipient.
  parseReplay(`${opening}]}`);

  // The list of files is written in pieces, so that a large library never holds up the page.
  const pace = pacer();
  const pieces: Blob[] = [];
  for await (const batch of readInBatches(files, entries)) {
    const list = batch.map(({ path, bytes }) => toJson({ path, base64: toBase64(bytes) }));
    pieces.push(new Blob([pieces.length > 0 ? ',' : '', list.join()]));
    await pace();
  }
  const slot = template.indexOf(DATA_SLOT);
  const [before, after] = [template.slice(0, slot), template.slice(slot + DATA_SLOT.length)];
  const page = new Blob([before, opening, ...pieces, ']}', after], {
    type: 'text/html',
  });
  checkReplaySize(page.size);
  return page;
}
