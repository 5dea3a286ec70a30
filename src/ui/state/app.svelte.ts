import { openStore } from '../../workspace/open-store.ts';
import type { Store, Workspace } from '../../workspace/store.ts';
import { rescueEdits, saveEdits } from '../editor/pending-edits.ts';
import type { ImportSource } from '../transfer/receive.ts';
import { recall, remember } from './remembered.ts';
import { Selection } from './selection.svelte.ts';
import { Session } from './session.svelte.ts';
import { toasts } from './toasts.svelte.ts';
import { WorkspaceState } from './workspace.svelte.ts';

export type OpenDialog =
  | { kind: 'settings' }
  | { kind: 'name-workspace'; isNew: boolean }
  | { kind: 'delete-workspace' }
  | { kind: 'import'; source?: ImportSource }
  /** With the path of a `SKILL.md`, that skill is offered first. */
  | { kind: 'export'; skill?: string }
  | { kind: 'learn' }
  | { kind: 'be-the-model' }
  | { kind: 'present' }
  | { kind: 'share' }
  | { kind: 'compare' }
  /** With the name of a skill, it opens on that skill's tests. */
  | { kind: 'tests'; skill?: string }
  | { kind: 'add-query'; query: string }
  | { kind: 'attempts' }
  | { kind: 'rerun'; event: number };

interface Opened {
  workspace: WorkspaceState;
  session: Session;
  selection: Selection;
}

/** The page is mounted only after `start`, so a workspace is always open. */
class App {
  store!: Store;
  dialog = $state.raw<OpenDialog>();
  #opened = $state.raw<Opened>();

  get workspace(): WorkspaceState {
    return this.#opened!.workspace;
  }

  get session(): Session {
    return this.#opened!.session;
  }

  get selection(): Selection {
    return this.#opened!.selection;
  }

  readonly closeDialog = (): void => {
    this.dialog = undefined;
  };

  async start(): Promise<void> {
    this.store = await openStore();
    await this.openLastWorkspace();
  }

  /** Falls back on any other workspace and, where there is none, on a new sample. */
  async openLastWorkspace(): Promise<void> {
    const workspaces = await this.store.list();
    const last = recall('workspace', 'sessionStorage') ?? recall('workspace');
    const info = workspaces.find(({ id }) => id === last) ?? workspaces.at(-1);
    await (info ? this.openWorkspace(info.id) : this.addSample());
  }

  async openWorkspace(id: string): Promise<void> {
    await this.show(await this.store.open(id));
    remember('workspace', id);
    remember('workspace', id, 'sessionStorage');
  }

  async addSample(): Promise<void> {
    const { createSample } = await import('../../lessons/sample/create.ts');
    await this.openWorkspace(await createSample(this.store));
  }

  /** Shows a workspace at the thread that was last open in it. It need not be one of the store's. */
  async show(stored: Workspace): Promise<void> {
    await saveEdits();
    const workspace = await WorkspaceState.open(stored);
    const last = recall<string>(`thread.${workspace.id}`);
    const thread = last ? workspace.threads.find(({ id }) => id === last) : workspace.threads[0];
    const session = new Session(workspace);
    if (thread) await session.openThread(thread).catch(toasts.fail);
    this.#opened?.session.close();
    this.#opened?.workspace.close();
    this.#opened = { workspace, session, selection: new Selection(session) };
    rescueEdits(workspace);
  }
}

export const app = new App();
