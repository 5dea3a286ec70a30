import type { Revision } from '../../agent/files.ts';
import type { MenuGroups } from '../kit/menu.ts';

/** What the timeline can ask for. A replay has no files and no loop, so it passes only `selectCall`. */
export interface TimelineActions {
  selectCall: (call: number) => void;
  openFile?: (path: string, line?: number) => void;
  resume?: () => void;
  /** What can be done with the message at an event index. */
  messageMenu?: (event: number) => MenuGroups;
  canUndo?: (revisions: Revision[]) => boolean;
  undo?: (revisions: Revision[]) => void;
}
