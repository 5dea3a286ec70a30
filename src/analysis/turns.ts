import type { ThreadEvent } from '../agent/events.ts';

/** A message and all that follows it, up to the next. `start` and `end` are event indexes; `end` is past the last. */
export interface Turn {
  message: string;
  start: number;
  end: number;
}

export function turnsOf(events: readonly ThreadEvent[]): Turn[] {
  const starts = events.flatMap((event, start) =>
    event.type === 'message' ? [{ message: event.text, start }] : [],
  );
  return starts.map((turn, index) => ({ ...turn, end: starts[index + 1]?.start ?? events.length }));
}
