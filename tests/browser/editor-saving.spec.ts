import { expect, test } from '../support/fixtures.ts';
import { LibraryPane } from '../support/library.ts';
import { read, workspaceOf } from '../support/workspaces.ts';

const NOTES = '/skills/alpha/notes.md';

async function start(app, notes = 'one\n') {
  await app.openWorkspace(workspaceOf({ skills: { alpha: '' }, files: { [NOTES]: notes } }));
  const library = new LibraryPane(app.page);
  await library.open(NOTES);
  return library;
}

async function openTab(context, site) {
  const library = new LibraryPane(await context.newPage());
  await library.page.goto(site);
  await library.open(NOTES);
  return library;
}

/** Holds autosave back, so that a test acts while typing is certain to be unsaved. */
const stallAutosave = (page) =>
  page.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (run, delay, ...rest) => (delay === 300 ? 0 : setTimeout(run, delay, ...rest));
    addEventListener('blur', (event) => event.stopPropagation(), true);
  });

async function provokeConflict(app, context, site) {
  const mine = await start(app);
  const theirs = await openTab(context, site);
  await stallAutosave(app.page);
  await mine.append('mine');
  await theirs.append('theirs');
  await expect(app.button('Use theirs')).toBeVisible();
  return { mine, theirs };
}

test('saving keeps CRLF and a byte order mark, and survives a reload', async ({ app, page }) => {
  const library = await start(app, '\uFEFFone\r\ntwo\r\n');
  await library.append('three\n');
  await library.saved();
  await page.reload();
  await library.open(NOTES);
  expect((await library.download()).toString()).toBe('\uFEFFone\r\ntwo\r\nthree\r\n');
});

test('typing and closing the tab at once loses nothing', async ({ app, page, context, site }) => {
  const library = await start(app);
  await stallAutosave(page);
  await library.append('last words');
  await page.close();
  await expect((await openTab(context, site)).text).toContainText('last words');
});

test('a message sent straight after typing runs on what was typed', async ({ app, page, api }) => {
  const library = await start(app);
  await app.connect();
  await library.open('/skills/alpha/SKILL.md');
  await stallAutosave(page);
  await library.append('JUST_TYPED');
  await app.send('Go', { call: [read('alpha')] }, { say: 'Done' });
  expect(JSON.stringify(api.calls.at(-1))).toContain('JUST_TYPED');
});

test('another tab’s change shows at once, and typing never overwrites it', async ({
  app,
  page,
  context,
  site,
}) => {
  const mine = await start(app);
  const theirs = await openTab(context, site);
  await theirs.append('first ');
  await expect(mine.text).toContainText('first');

  await stallAutosave(page);
  await mine.append('mine');
  await theirs.append('second');
  await expect(mine.editor.getByRole('alert')).toContainText('changed elsewhere');
  expect((await theirs.download()).toString()).toBe('one\nfirst second');

  await app.button('Keep mine').click();
  await expect(theirs.text).toContainText('first mine');
});

test('typing that met a conflict is kept in a copy when the tab closes', async ({
  app,
  page,
  context,
  site,
}) => {
  const { theirs } = await provokeConflict(app, context, site);
  await page.close();

  await theirs.page.reload();
  await theirs.page.getByRole('button', { name: 'Open it' }).click();
  await expect(theirs.text).toContainText('mine');
  await theirs.open(NOTES);
  await expect(theirs.text).toHaveText('onetheirs');
});

test('typing that gave way to another tab’s comes back with Undo', async ({ app, context, site }) => {
  const { mine } = await provokeConflict(app, context, site);
  await app.button('Use theirs').click();
  await expect(mine.text).toHaveText('onetheirs');
  await mine.text.press('ControlOrMeta+z');
  await expect(mine.text).toHaveText('onemine');
});

test('a failed save says so, keeps the text, and can be repeated', async ({ app, page }) => {
  const library = await start(app);
  await page.evaluate(() => {
    const { add } = IDBObjectStore.prototype;
    window.makeRoom = () => (IDBObjectStore.prototype.add = add);
    IDBObjectStore.prototype.add = () => {
      throw new DOMException('No room.', 'QuotaExceededError');
    };
  });
  await library.append('more');
  await expect(library.editor.getByRole('alert')).toContainText('not saved');
  await page.evaluate(() => void window.makeRoom());
  await app.button('Save again').press('Enter');
  await library.saved();
  expect((await library.download()).toString()).toBe('one\nmore');
});

test('the agent’s change shows in the editor, and History restores what it replaced', async ({
  app,
  page,
}) => {
  const library = await start(app);
  await app.connect();
  const edit = ['edit_file', { file_path: NOTES, old_string: 'one', new_string: 'agent text' }];
  await app.send('Go', { call: [edit] }, { say: 'Done' });
  await expect(library.text).toContainText('agent text');

  await app.button('History').click();
  await expect(page.getByRole('dialog')).toContainText('Edited by the agent');
  await expect(page.getByRole('group', { name: 'What restoring would change' })).toContainText('agent text');
  await app.button('Restore').click();
  await expect(library.text).toHaveText('one');
});

test('each file has its own undo', async ({ app }) => {
  const library = await start(app);
  await library.append('two');
  await library.open('/skills/alpha/SKILL.md');
  await library.append('elsewhere');
  await library.open(NOTES);
  await library.text.press('ControlOrMeta+z');
  await expect(library.text).toHaveText('one');
  await library.open('/skills/alpha/SKILL.md');
  await expect(library.text).toContainText('elsewhere');
});
