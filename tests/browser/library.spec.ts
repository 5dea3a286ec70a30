import { audit } from '../support/audit.ts';
import { expect, test } from '../support/fixtures.ts';
import { LibraryPane } from '../support/library.ts';
import { read, skillFile, workspaceOf } from '../support/workspaces.ts';

const ALPHA = '/skills/alpha/SKILL.md';

async function start(app, files = {}) {
  await app.openWorkspace(workspaceOf({ skills: { alpha: 'find', beta: '' }, tools: ['find'], files }));
  return new LibraryPane(app.page);
}

test('levels fill as they load, and lines are marked by what the model saw', async ({ app }) => {
  const library = await start(app);
  await app.connect();
  await app.send('Go', { call: [read('alpha')] }, { say: 'Done' });
  await expect(library.row('alpha')).toHaveAccessibleDescription(
    'In the prompt: Catalog, Instructions, Tools',
  );
  await expect(library.row('beta')).toHaveAccessibleDescription('In the prompt: Catalog');
  await expect(library.row('find.yaml')).toHaveAccessibleDescription('In the prompt: Tools');

  await library.open(ALPHA);
  await expect(library.editor.getByTitle('in the catalog')).toHaveCount(2);
  await library.append('A new line');
  await expect(library.editor.getByTitle('edited since')).toHaveCount(1);
  await library.open('/skills/beta/SKILL.md');
  await expect(library.editor.getByTitle('never opened').first()).toBeVisible();
});

test('no skill vanishes without a reason', async ({ app }) => {
  const library = await start(app, {
    '/skills/aardvark/SKILL.md': skillFile('alpha'),
    '/skills/broken/SKILL.md': '# No frontmatter\n',
    '/skills/team/deep/SKILL.md': skillFile('deep'),
  });
  await app.button('3 to check').click();
  await expect(library.tree.getByRole('treeitem')).toHaveCount(3);
  await expect(library.row('aardvark')).toHaveAccessibleDescription(/shadowed: .*alpha.* same name/);
  await expect(library.row('broken')).toHaveAccessibleDescription(/skipped: There is no frontmatter/);
  await expect(library.row('deep')).toHaveAccessibleDescription(/skipped: .*not directly inside a source/);
});

test('a skill is marked in the tree when the tool that it binds goes', async ({ app }) => {
  const library = await start(app);
  await expect(app.button(/to check/)).toBeHidden();
  await library.row('find.yaml').click();
  await library.choose('File actions', 'Delete');
  await expect(library.row('alpha')).toHaveAccessibleDescription('1 problem');
  await expect(app.button('1 to check')).toBeVisible();
  await app.button('Undo').click();
  await expect(app.button(/to check/)).toBeHidden();
});

test('problems show as they are typed, and one click fixes each', async ({ app }) => {
  const library = await start(app);
  await library.open(ALPHA);
  await library.text.fill(skillFile('alpha', { description: 'Use when: asked', tools: 'send' }));
  await expect(library.problems).toContainText('deepagents would skip this skill. Line 3');
  await expect(library.editor.getByRole('button', { name: /deepagents skips it/ })).toBeVisible();

  await app.button('Put it in quotes').click();
  await app.button('Create the tool send').click();
  await expect(library.problems).toBeHidden();
  await expect(library.text).toContainText('description: "Use when: asked"');
  await expect(library.editor.getByRole('button', { name: /deepagents loads it/ })).toBeVisible();
  await expect(library.row('send.yaml')).toBeVisible();
});

test('agent.yaml is completed, and the app outlives a broken one', async ({ app, page }) => {
  const library = await start(app);
  await library.open('/agent.yaml');
  await library.text.fill('');
  await page.keyboard.type('disclosure: ea');
  await page.getByRole('option', { name: 'eager' }).click();
  await expect(library.text).toHaveText('disclosure: eager');
  await library.append('\nroles: [');
  await expect(library.problems).toContainText('not valid YAML');
  await expect(library.row('agent.yaml')).toHaveAccessibleDescription(/1 problem/);
  await expect(library.row('alpha')).toBeVisible();
});

test('a new skill with a new mock tool runs', async ({ app, api }) => {
  const library = await start(app);
  await library.choose('Create', 'New skill…');
  await app.field('Name').fill('Weekly Report');
  await app.field('Description').fill('Use when: a report is due');
  await app.button('Create skill').click();
  await expect(library.text).toContainText('name: weekly-report');
  await expect(library.problems).toBeHidden();

  await app.button('Add a mock tool').click();
  await app.field('Tool name').fill('get numbers');
  await app.field('Description').fill('Gets the numbers.');
  await app.button('Create and bind').click();
  await expect(app.page.getByRole('dialog').getByRole('alert')).toContainText('not a tool name');
  await app.field('Tool name').fill('get_numbers');
  await app.button('Create and bind').click();
  await expect(library.text).toContainText('Gets the numbers.');

  await app.connect();
  await app.send(
    'Go',
    { call: [read('weekly-report')] },
    { call: [['get_numbers', { query: 'example' }]] },
    { say: 'Done' },
  );
  expect(JSON.stringify(api.calls.at(-1))).toContain('An example result');
});

test('the keyboard walks, renames and deletes, and a delete can be taken back', async ({ app, page }) => {
  const library = await start(app, { '/skills/beta/notes.md': 'Kept text' });
  await library.tree.focus();
  for (const key of ['b', 'ArrowRight', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(library.text).toHaveText('Kept text');

  await page.keyboard.press('F2');
  await expect(app.field('Path')).toBeFocused();
  await page.keyboard.type('SKILL');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('already exists');
  await app.field('Path').fill('references/ideas.md');
  await page.keyboard.press('Enter');
  await expect(library.editor.getByTitle('/skills/beta/references/ideas.md')).toBeVisible();

  await expect(library.tree).toBeFocused();
  await page.keyboard.press('Delete');
  await expect(library.row('ideas.md')).toBeHidden();
  await page.getByText('Deleted ideas.md').locator('..').getByRole('button', { name: 'Undo' }).click();
  await expect(library.row('ideas.md')).toBeVisible();
});

test('a deleted skill comes back whole after a reload', async ({ app, page }) => {
  const library = await start(app, { '/skills/beta/notes.md': 'Kept text' });
  await library.row('beta').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(library.row('beta')).toBeHidden();
  await page.reload();
  await library.choose('More library actions', 'Deleted files…');
  await app.button('Restore all 2 deleted together').click();
  await library.open('/skills/beta/notes.md');
  await expect(library.text).toHaveText('Kept text');
});

test('rows are dragged into folders, and dropped files keep their bytes', async ({ app, page }) => {
  const library = await start(app, { '/loose.md': 'Loose' });
  await library.row('loose.md').dragTo(library.row('scratch'));
  await expect(library.row('loose.md')).toHaveAttribute('data-path', '/scratch/loose.md');

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array([0, 255, 13, 10])], 'data.bin'));
    return transfer;
  });
  await library.row('beta').dispatchEvent('drop', { dataTransfer });
  await library.row('data.bin').click();
  await expect(library.editor).toContainText('not text');
  expect([...(await library.download())]).toEqual([0, 255, 13, 10]);
});

test('search opens a file at the line that matched, and the preview keeps HTML as text', async ({
  app,
  page,
}) => {
  const library = await start(app, { '/skills/beta/notes.md': '# Title\n\n<img src=x> A Needle here\n' });
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('dialog').getByRole('combobox').fill('a needle');
  await expect(page.getByRole('option', { name: /notes\.md:3/ })).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('Enter');
  await expect(library.editor.locator('.cm-activeLine')).toContainText('Needle');

  await app.button('Preview').click();
  await expect(library.editor.getByRole('heading', { name: 'Title' })).toBeVisible();
  await expect(library.editor.locator('img')).toHaveCount(0);
});

test('the pane and its dialogs pass axe', async ({ app, page }) => {
  const library = await start(app, {
    [ALPHA]: skillFile('alpha', { description: 'Use when: asked', tools: 'send' }),
    '/skills/broken/SKILL.md': '',
  });
  await audit(page, '[aria-label=Library]');
  await library.open(ALPHA);
  await app.button('Put it in quotes').click();
  await library.editor.getByRole('button', { name: /Specification/ }).click();
  await audit(page, '[aria-label=Library]');
  for (const name of ['History', 'Find a file or text', 'Add a mock tool']) {
    await app.button(name).click();
    await page.getByRole('dialog').waitFor();
    await audit(page, '[role=dialog]');
    await page.keyboard.press('Escape');
  }
});
