import type { ThreadEvent } from '../../agent/events.ts';

/** Raise this, with a migration, whenever older replays would otherwise be misread. */
export const REPLAY_FORMAT = 1;

/** The id of the element that holds a replay's data, as JSON. */
export const DATA_ID = 'skillscope-replay';

/** Where the page's template takes that JSON. */
export const DATA_SLOT = '%REPLAY%';

export const MAX_REPLAY_MEGABYTES = 200;

/** What a replay file holds: one thread and the files of its workspace. */
export interface Replay {
  format: number;
  /** The workspace's name. */
  name: string;
  saved: number;
  events: readonly ThreadEvent[];
  files: { path: string; base64: string }[];
  /** Corrections to the facts of the thread's models, so that costs show as they did. An import ignores them. */
  facts: Record<string, object>;
}
