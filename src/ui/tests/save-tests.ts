import { viewOf } from '../../analysis/thread-view.ts';
import { addTask, editQueries, taskFrom, withQueries } from '../../evals/edit-tests.ts';
import type { Query } from '../../evals/test-files.ts';
import type { Skill } from '../../skills/skill.ts';
import { saveEdits } from '../editor/pending-edits.ts';
import { app } from '../state/app.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';

let lastEdit: Promise<unknown> = Promise.resolve();

/** Edits go one after another, as leaving a field and clicking a button make two at once. */
export function changeQueries(
  skill: Skill,
  edit: (queries: Query[]) => Query[],
): ReturnType<typeof editQueries> {
  const { files } = app.workspace;
  const result = lastEdit.then(saveEdits).then(() => editQueries(files, skill, edit));
  lastEdit = Promise.allSettled([result]);
  return result;
}

export const addQueries = (skill: Skill, added: Query[]): ReturnType<typeof editQueries> =>
  changeQueries(skill, (queries) => withQueries(queries, added));

export async function saveQuery(skill: Skill, query: string, should: boolean): Promise<void> {
  await addQueries(skill, [{ query, should_trigger: should }]);
  toasts.show(`Saved: this message should ${should ? '' : 'not '}trigger ${skill.name}.`, {
    label: 'Show tests',
    run: () => (app.dialog = { kind: 'tests', skill: skill.name }),
  });
}

/** Makes a task of the open thread's first `length` events. */
export async function saveTask(length: number): Promise<void> {
  const { session, workspace, selection } = app;
  const task = taskFrom(viewOf(session.thread, session.view.facts, length));
  await saveEdits();
  const { path } = (await addTask(workspace.files, task))[0]!;
  toasts.show(`Saved as a task in ${path.slice(1)}. It expects what happened here.`, {
    label: 'Edit it',
    run: () => selection.openFile(path),
  });
}
