import { undoChanges } from '../../agent/files.ts';
import { plural } from '../../skills/text.ts';
import { addSkills, createWorkspace, filesOf } from '../../workspace/import/apply.ts';
import { findSkills, type Found, type FoundSkill } from '../../workspace/import/find-skills.ts';
import { fromFiles, fromText } from '../../workspace/import/from-files.ts';
import { fromGitHub, GITHUB } from '../../workspace/import/from-github.ts';
import { parseGitHubUrl } from '../../workspace/import/github-url.ts';
import type { Incoming } from '../../workspace/import/incoming.ts';
import { isLoadable, NEW_WORKSPACE, planImport, type PlannedSkill } from '../../workspace/import/plan.ts';
import { saveEdits } from '../editor/pending-edits.ts';
import { app } from '../state/app.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import type { ImportSource } from './receive.ts';
import { Task } from './task.svelte.ts';

async function open(source: ImportSource, signal: AbortSignal): Promise<Incoming> {
  if (typeof source !== 'string') return fromFiles(source, signal);
  if (/\n/.test(source.trim())) return fromText(source);
  const place = parseGitHubUrl(source);
  if (place) return fromGitHub(place, GITHUB, signal);
  throw new Error('That is not the address of a GitHub repository or folder, such as github.com/owner/name.');
}

const isReplay = (source: ImportSource): source is [File] =>
  source.length === 1 && source[0] instanceof File && /\.html?$/i.test(source[0].name);

/** An import from its source, through the preview, to its commit. */
export class ImportFlow {
  readonly task = new Task();
  found = $state.raw<Found>();
  target = $state<'this' | 'new'>('this');
  /** Where the person has chosen otherwise than the plan. */
  #ticks = $state.raw<ReadonlyMap<FoundSkill, boolean>>(new Map());

  readonly plan = $derived.by(() => {
    const { entries, settings, scan } = app.workspace.snapshot;
    const here = { entries, sources: settings.sources, candidates: scan.candidates };
    return planImport(this.found?.skills ?? [], this.target === 'this' ? here : NEW_WORKSPACE);
  });

  readonly chosen = $derived(this.plan.skills.filter((skill) => this.isTicked(skill)));

  isTicked(skill: PlannedSkill): boolean {
    return this.#ticks.get(skill.found) ?? isLoadable(skill);
  }

  tick(skills: readonly PlannedSkill[], isTicked: boolean): void {
    this.#ticks = new Map([...this.#ticks, ...skills.map(({ found }) => [found, isTicked] as const)]);
  }

  read(source: ImportSource): Promise<void> {
    this.found = undefined;
    return this.task.run('Looking for skills', async (signal) => {
      await saveEdits();
      if (isReplay(source)) return this.#restore(source[0], signal);
      const incoming = await open(source, signal);
      if (incoming.isWorkspace) return this.#create(incoming, signal);
      const onProgress = (done: number, total: number): void => this.task.report('Checking', done, total);
      const found = await findSkills(incoming, { signal, onProgress });
      signal.throwIfAborted();
      if (found.skills.length === 0 && !found.workspace) {
        throw new Error([`There is no SKILL.md in ${found.name}.`, ...found.notes].join(' '));
      }
      this.found = found;
    });
  }

  readonly add = (): Promise<void> =>
    this.task.run('Reading', async (signal) => {
      const { chosen } = this;
      if (this.target === 'new')
        return this.#create({ name: this.found!.name, files: filesOf(chosen) }, signal);
      const { files } = app.workspace;
      const revisions = await addSkills(files, chosen, { signal, onProgress: this.task.report });
      if (!signal.aborted) app.closeDialog();
      if (revisions.length === 0)
        return toasts.show('Nothing changed: the workspace already has these very files.');
      const next = app.session.thread.state.scan
        ? ' Refresh this thread’s catalog, or start a new thread.'
        : '';
      toasts.show(`Added ${plural(chosen.length, 'skill')}.${next}`, {
        label: 'Undo',
        run: () => files.commit(undoChanges(revisions), 'user'),
      });
    });

  readonly openAsWorkspace = (): Promise<void> =>
    this.task.run('Reading', (signal) => this.#create(this.found!.workspace!, signal));

  async #restore(file: File, signal: AbortSignal): Promise<void> {
    const { restoreReplay } = await import('../../workspace/replay/restore-replay.ts');
    const { id } = await restoreReplay(app.store, file, { signal, onProgress: this.task.report });
    await app.openWorkspace(id);
    if (!signal.aborted) app.closeDialog();
    toasts.show('The replay is open as a new workspace. Send a message to go on with its thread.');
  }

  async #create(incoming: Pick<Incoming, 'name' | 'files'>, signal: AbortSignal): Promise<void> {
    const { id } = await createWorkspace(app.store, incoming, { signal, onProgress: this.task.report });
    // Too late to cancel: it is stored, and hiding it would only confuse.
    await app.openWorkspace(id);
    if (!signal.aborted) app.closeDialog();
  }
}
