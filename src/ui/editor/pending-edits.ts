// This is on the first screen, so it only keeps a list: the editor itself loads later.

import type { WorkspaceState } from '../state/workspace.svelte.ts';

/** Each saves typing that autosave has not stored yet. */
export const pendingEdits = new Set<() => Promise<void>>();

/** Call this before reading files on the user's behalf, so that they hold what was just typed. */
export async function saveEdits(): Promise<void> {
  await Promise.allSettled([...pendingEdits].map((save) => save()));
}

/** Where in localStorage a closing tab leaves typing that it could not save. */
export const notePrefix = (workspace: string): string => `skillscope:unsaved:${workspace}:`;

export function findNotes(workspace: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(notePrefix(workspace)));
  } catch {
    return []; // Storage is blocked, so nothing was left.
  }
}

/** Stores what closed tabs left behind. Until that is done, it counts as a pending edit. */
export function rescueEdits(workspace: WorkspaceState): void {
  if (findNotes(workspace.id).length === 0) return;
  const rescue = saveEdits()
    .then(() => import('./rescue.ts'))
    .then(({ rescueNotes }) => rescueNotes(workspace));
  const wait = (): Promise<void> => rescue;
  pendingEdits.add(wait);
  void rescue.finally(() => pendingEdits.delete(wait));
}
