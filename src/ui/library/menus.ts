import BookOpen from '@lucide/svelte/icons/book-open';
import Download from '@lucide/svelte/icons/download';
import FilePlus from '@lucide/svelte/icons/file-plus';
import History from '@lucide/svelte/icons/history';
import Package from '@lucide/svelte/icons/package';
import Pencil from '@lucide/svelte/icons/pencil';
import Settings from '@lucide/svelte/icons/settings-2';
import Trash from '@lucide/svelte/icons/trash-2';
import Upload from '@lucide/svelte/icons/upload';
import Wrench from '@lucide/svelte/icons/wrench';
import { SCRATCH } from '../../agent/files.ts';
import { AGENT_FILE } from '../../agent/settings.ts';
import { folderOf, isSkillFile } from '../../skills/paths.ts';
import type { MenuGroups, MenuItem } from '../kit/menu.ts';
import { app } from '../state/app.svelte.ts';
import {
  askMockTool,
  askNewFile,
  askNewSkill,
  askRename,
  downloadFile,
  pickFiles,
  remove,
} from './actions.ts';
import { libraryOf, type LibraryMenu } from './library.svelte.ts';
import { isFolder } from './tree-rows.ts';

const NEW_SKILL: MenuItem = { label: 'New skill…', icon: BookOpen, run: askNewSkill };
const IMPORT: MenuItem = {
  label: 'Import skills…',
  icon: Upload,
  run: () => (app.dialog = { kind: 'import' }),
};
const newFile = (folder: string): MenuItem => ({
  label: 'New file…',
  icon: FilePlus,
  run: () => askNewFile(folder),
});
const mockTool = (skill?: string): MenuItem => ({
  label: 'Add a mock tool…',
  icon: Wrench,
  run: () => askMockTool(skill),
});

export function groupsOf(menu: LibraryMenu): MenuGroups {
  const { workspace, selection } = app;
  if (menu.kind === 'path') return pathGroups(menu.path);
  if (menu.kind === 'new') {
    const open = selection.file?.path ?? SCRATCH;
    const folder = isFolder(open) ? open : folderOf(open);
    return [[NEW_SKILL, mockTool(isSkillFile(open) ? open : undefined), newFile(folder)], [IMPORT]];
  }
  return [
    [
      { label: 'Edit agent.yaml', icon: Settings, run: () => selection.openFile(AGENT_FILE) },
      {
        label: 'Deleted files…',
        icon: History,
        run: () => (libraryOf(workspace).dialog = { kind: 'history' }),
      },
    ],
    [IMPORT, { label: 'Export…', icon: Package, run: () => (app.dialog = { kind: 'export' }) }],
  ];
}

function pathGroups(path: string): MenuGroups {
  const library = libraryOf(app.workspace);
  const skill = isFolder(path) ? library.skillFileIn(path) : isSkillFile(path) ? path : undefined;
  const isSource = app.workspace.snapshot.settings.sources.includes(path);
  const own: MenuItem[] = isFolder(path)
    ? [newFile(path), { label: 'Add files…', icon: Upload, run: () => pickFiles(path) }]
    : [
        { label: 'History…', icon: History, run: () => (library.dialog = { kind: 'history', path }) },
        { label: 'Download', icon: Download, run: () => void downloadFile(path) },
      ];
  const isEmpty = library.folders.get(path)?.length === 0;
  return [
    isSource ? [NEW_SKILL, ...own] : own,
    skill
      ? [
          mockTool(skill),
          { label: 'Export this skill…', icon: Package, run: () => (app.dialog = { kind: 'export', skill }) },
        ]
      : [],
    isEmpty
      ? []
      : [
          { label: 'Rename or move…', icon: Pencil, hint: 'F2', run: () => askRename(path) },
          { label: 'Delete', icon: Trash, danger: true, run: () => void remove(path) },
        ],
  ];
}
