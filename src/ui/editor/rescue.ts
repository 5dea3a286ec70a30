import { rescueDraft } from '../../workspace/draft-rescue.ts';
import { app } from '../state/app.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import type { WorkspaceState } from '../state/workspace.svelte.ts';
import { findNotes } from './pending-edits.ts';

/** Stores the typing that closed tabs left behind. A note that cannot be stored stays for the next visit. */
export async function rescueNotes({ id, files }: WorkspaceState): Promise<void> {
  for (const key of findNotes(id).sort()) {
    const note = localStorage.getItem(key);
    const copy = note && (await rescueDraft(files, note));
    localStorage.removeItem(key);
    if (!copy) continue;
    const open = { label: 'Open it', run: () => app.selection.openFile(copy) };
    toasts.show(
      `A file changed elsewhere while it had unsaved typing. That typing is kept in ${copy}.`,
      open,
    );
  }
}
