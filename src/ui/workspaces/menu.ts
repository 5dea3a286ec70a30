import Check from '@lucide/svelte/icons/check';
import Download from '@lucide/svelte/icons/download';
import Folder from '@lucide/svelte/icons/folder';
import Pencil from '@lucide/svelte/icons/pencil';
import Plus from '@lucide/svelte/icons/plus';
import Sparkles from '@lucide/svelte/icons/sparkles';
import Trash from '@lucide/svelte/icons/trash-2';
import Upload from '@lucide/svelte/icons/upload';
import { formatTime } from '../../analysis/format.ts';
import type { WorkspaceInfo } from '../../workspace/store.ts';
import type { MenuGroups, MenuItem } from '../kit/menu.ts';
import { app, type OpenDialog } from '../state/app.svelte.ts';

const opens = (dialog: OpenDialog) => (): void => void (app.dialog = dialog);

export function workspaceMenu(workspaces: readonly WorkspaceInfo[]): MenuGroups {
  const toItem = ({ id, name, created }: WorkspaceInfo): MenuItem => ({
    label: name,
    icon: id === app.workspace.id ? Check : Folder,
    // Importing a workspace twice gives two of one name.
    hint: workspaces.some((other) => other.name === name && other.id !== id)
      ? formatTime(created)
      : undefined,
    run: () => void (id === app.workspace.id || app.openWorkspace(id)),
  });
  const isStored = workspaces.some(({ id }) => id === app.workspace.id);
  const changes: MenuItem[] = [
    { label: 'Rename…', icon: Pencil, run: opens({ kind: 'name-workspace', isNew: false }) },
    { label: 'Delete…', icon: Trash, danger: true, run: opens({ kind: 'delete-workspace' }) },
  ];
  return [
    workspaces.map(toItem),
    [
      { label: 'New workspace…', icon: Plus, run: opens({ kind: 'name-workspace', isNew: true }) },
      { label: 'Add the sample again', icon: Sparkles, run: () => void app.addSample() },
    ],
    [
      { label: 'Import…', icon: Upload, run: opens({ kind: 'import' }) },
      { label: 'Export…', icon: Download, run: opens({ kind: 'export' }) },
    ],
    isStored ? changes : [],
  ];
}
