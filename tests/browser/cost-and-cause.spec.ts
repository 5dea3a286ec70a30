import { expect, test } from '../support/fixtures.ts';
import { read } from '../support/workspaces.ts';

const edit = (old_string, new_string) => ({
  call: [['edit_file', { file_path: '/skills/meeting-prep/SKILL.md', old_string, new_string }]],
});

test('live calls show reported usage, the cause of a break, dropped thinking and exact counts', async ({
  app,
}) => {
  await app.connect();
  await app.button('New thread').click();
  await app.send('Go', edit('one-page', 'short'), { say: 'Edited.' });
  await app.button('Refresh skills').click();
  await app.send('Again', {
    say: 'Seen.',
    extra: { diagnostics: { cache_miss_reason: { type: 'system_changed' } } },
  });

  await expect(app.pane('Filmstrip')).toContainText('3 calls, from reported usage');
  await expect(app.pane('Prompt')).toContainText('Cache reuse stops here: catalog replaced (reported).');
  await expect(app.pane('Timeline')).toContainText('dropped 2 earlier thinking blocks');
  await expect(app.pane('Timeline')).toContainText('With refresh: append, which deepagents lacks');
  await app.button('Count exactly').click();
  await expect(app.pane('Prompt').getByRole('button', { name: /Catalog of 4 skills/ })).not.toContainText(
    '≈',
  );
});

test('an unknown price is shown as unknown until the user gives one', async ({ app, page }) => {
  await app.field('Model').selectOption({ label: 'Type a model id…' });
  await app.field('Model id').fill('house-model');
  await page.keyboard.press('Enter');
  await app.button('Pin a skill').click();
  await expect(app.pane('Filmstrip')).toContainText('price unknown');
  await app.button('Settings').click();
  await page.getByText('Prices and limits of models').click();
  await app.field('Input').fill('3');
  await app.button('Done').click();
  await expect(app.pane('Filmstrip')).toContainText('$');
});

test('the comparison projects to a large library, and admits when progressive costs more', async ({
  app,
  page,
}) => {
  await app.button('Compare').click();
  const verdict = page.getByRole('dialog').getByRole('status');
  await page.getByLabel('Busy service').check();
  await expect(verdict).toContainText(/With 4 skills, progressive disclosure costs\s+\d+% more/);
  await page.getByLabel('Library size').press('End');
  await expect(verdict).toContainText(/With 1,000 skills, progressive disclosure costs\s+\d+% less/);
});

test('a skill that did not fire says where it stopped, and the fix reruns it', async ({ app, page }) => {
  await app.pane('Prompt').getByRole('button', { name: 'parcelwing-docs' }).click();
  await page.getByText(/Why didn.t it fire/).click();
  const diagnosis = page.getByRole('group', { name: 'Diagnosis' });
  await expect(diagnosis).toContainText('The model saw its description, and read call-transcripts instead.');
  await app.button('Rerun with /parcelwing-docs').click();
  await expect(diagnosis).toContainText('It fired.');
});

test('a later message can be rerun with other words, model and role, and warns of an outdated read', async ({
  app,
  api,
  page,
}) => {
  await app.connect();
  await app.button('New thread').click();
  await app.send('First', { call: [read('meeting-prep')] }, { say: 'One.' });
  await app.send('Second', edit('two minutes', 'a minute'), { say: 'Two.' });

  await app.button('Rerun or save as a test').last().click();
  await page.getByRole('menuitem', { name: 'Edit and rerun…' }).click();
  await expect(page.getByRole('dialog')).toContainText('This attempt inherits the old text.');
  await app.field('Message to rerun').fill('Reworded');
  await app.field('With the model').fill('claude-sonnet-4-6');
  await page.getByLabel('As the role').selectOption('manager');
  api.replies.push({ say: 'Three.' });
  await app.button('Rerun').click();
  await expect(app.pane('Timeline')).toContainText('Three.');

  const { body, raw } = api.calls.at(-1);
  expect(body.model).toBe('claude-sonnet-4-6');
  expect(body.tools.at(-1).name).toBe('update_account');
  expect(raw.match(/"(First|Second|Reworded)"/g)).toEqual(['"First"', '"Reworded"']);
  await app.button('2 attempts').click();
  await page.getByRole('region', { name: 'Attempt 1' }).getByRole('button', { name: 'Open' }).click();
  await expect(app.pane('Timeline')).toContainText('Two.');
});
