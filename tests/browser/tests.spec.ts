import { readFile } from 'node:fs/promises';
import { audit } from '../support/audit.ts';
import { expect, test } from '../support/fixtures.ts';
import { LibraryPane } from '../support/library.ts';
import { read, workspaceOf } from '../support/workspaces.ts';

const ALPHA_QUERIES = '/skills/alpha/evals/eval_queries.json';
const dialog = (app) => app.page.getByRole('dialog', { name: 'Tests' });
const card = (app, name) => dialog(app).getByRole('region', { name, exact: true });
const messageIn = (body) => body.messages[0].content[0].text;

async function start(app) {
  await app.button('Run tests').click();
  await app.button('Start').click();
}

async function openLive(app, verdicts: Record<string, boolean>, files = {}) {
  const queries = Object.entries(verdicts).map(([query, should_trigger]) => ({ query, should_trigger }));
  await app.openWorkspace(
    workspaceOf({
      skills: { alpha: '', beta: '' },
      files: { [ALPHA_QUERIES]: JSON.stringify(queries), ...files },
    }),
  );
  await app.connect();
  await app.button('Tests').click();
}

test('breaking a binding is named as drift, with its cause, its file and its timeline', async ({
  app,
  page,
}) => {
  await app.button('Tests').click();
  await app.button('Run tests').click();
  await expect(dialog(app)).toContainText('checks wiring, not triggering');
  await app.button('Start').click();
  await expect(page.getByText('9 of 9 passed')).toBeVisible();
  await app.button('Close').click();

  const library = new LibraryPane(page);
  await library.open('/skills/call-transcripts/SKILL.md');
  await library.text.getByText('include_tools').click();
  await page.keyboard.press('End');
  for (let left = ' get_transcript'.length; left > 0; left--) await page.keyboard.press('Backspace');
  await app.button('Tests').click();
  await expect(app.field('What to test')).toHaveValue('call-transcripts');
  await start(app);

  await expect(page.getByText('3 of 4 passed')).toBeVisible();
  const drift = card(app, 'Drift');
  await expect(drift).toContainText('Since run 1: 1 test newly failing, and 1 file changed.');
  await expect(drift).toContainText('Calls get_transcript: It was never offered: no active skill binds it.');
  await expect(drift).toContainText('/skills/call-transcripts/SKILL.md');
  await expect(drift).toContainText('include_tools: search_calls get_transcript');

  const download = page.waitForEvent('download');
  await app.button('Export report').click();
  expect(await readFile(await (await download).path(), 'utf8')).toMatch(
    /Newly failing\n\n- Finds an objection/,
  );

  const failing = drift.getByRole('button', { name: 'Finds an objection in a call' });
  await failing.click();
  await expect(card(app, 'Timeline of the trial')).toContainText('Ran search_calls');
  await expect(card(app, 'Prompt')).toContainText('search_calls');
  await app.button('Back').click();
  await expect(failing).toBeFocused();
});

test('a live run shows its cost first, then rates, collisions and errors apart', async ({
  app,
  api,
  page,
}) => {
  api.respond = (body) => {
    const message = messageIn(body);
    if (message === 'broken') return { fail: 'No.' };
    return body.messages.length > 1 || message === 'neither'
      ? { say: 'Done' }
      : { call: [read(message === 'mine' ? 'alpha' : 'beta')] };
  };
  await openLive(app, { mine: true, stolen: true, neither: false, broken: false });
  await app.button('Run tests').click();
  await expect(dialog(app)).toContainText(/About 18 calls.*About \$0\.\d+/s);
  expect(api.calls).toEqual([]);
  await app.button('Start').click();

  await expect(page.getByText('2 of 4 passed')).toBeVisible();
  const row = (name) => dialog(app).getByRole('row', { name });
  await expect(row('mine').getByRole('cell')).toHaveText(['Yes', '3 of 3', '', '']);
  await expect(row('stolen').getByRole('cell')).toHaveText(['Yes', '0 of 3', /3 of 3/, '']);
  await expect(row('stolen').getByRole('img', { name: 'collision' })).toBeVisible();
  await expect(row('broken')).toContainText('3 errors');
  expect(api.calls[1].arrived).toBeGreaterThan(api.calls[0].answered);

  api.respond = () => ({ say: 'Done' });
  const before = api.calls.length;
  await app.button('Retry errors').click();
  await app.button('Start').click();
  await expect(page.getByText('3 of 4 passed')).toBeVisible();
  expect(api.calls.length - before).toBe(3);
});

test('a run can be stopped, and resumed after a reload in the middle of it', async ({ app, api, page }) => {
  let answers = 4;
  api.respond = () => ({ call: [read('alpha')], cut: answers-- > 0 ? undefined : 'hang' });
  await openLive(app, { one: true, two: true, three: true });
  await start(app);
  await expect(dialog(app)).toContainText('4 / 9 trials');
  await app.button('Stop tests').click();
  await expect(dialog(app)).toContainText('Stopped. 4 of 9 trials ran.');

  answers = 2;
  await app.button('Resume').click();
  await app.button('Start').click();
  await expect(dialog(app)).toContainText('6 / 9 trials');
  await page.reload();
  await app.button('Tests').click();
  await expect(dialog(app)).toContainText(/interrupted.*[56] of 9 trials ran/s);

  answers = Infinity;
  const before = api.calls.length;
  await app.button('Resume').click();
  await app.button('Start').click();
  await expect(page.getByText('3 of 3 passed')).toBeVisible();
  expect(api.calls.length - before).toBeLessThanOrEqual(4);
});

test('a cap that is too low sends nothing, and says so', async ({ app, api }) => {
  await openLive(app, { one: true });
  await app.button('Run tests').click();
  await app.field('Spending cap ($)').fill('0.01');
  await app.button('Start').click();
  await expect(dialog(app)).toContainText('Stopped at the spending cap of $0.01');
  expect(api.calls).toEqual([]);
});

test('a run goes on while the view is closed, and ends when the workspace does', async ({
  app,
  api,
  page,
}) => {
  const gate = { call: [read('alpha')], fail: 'Slow down.', status: 429 };
  api.respond = () => gate;
  await openLive(app, { one: true });
  await start(app);
  await expect(dialog(app)).toContainText('The API is busy');
  await app.button('Close').click();
  gate.fail = undefined;
  await expect(page.getByText('Tests: 1 of 1 passed.')).toBeVisible();

  api.respond = () => ({ say: 'Never finished', cut: 'hang' });
  await app.button('Show results').click();
  const sent = page.waitForResponse((response) => response.url().includes('/v1/messages'));
  await start(app);
  await sent;
  await app.button('Close').click();
  const dropped = page.waitForEvent('requestfailed');
  await app.openWorkspace(workspaceOf({ agent: { name: 'Other' } }), 'Other');
  expect((await dropped).url()).toContain('/v1/messages');
});

test('a sent message becomes a trigger test or a task, and queries can be edited', async ({ app, page }) => {
  await app.openWorkspace(workspaceOf({ skills: { alpha: 'find', beta: '' }, tools: ['find'] }));
  await app.send('Some alpha work');
  const choose = (item) => new LibraryPane(page).choose('Rerun or save as a test', item);
  await choose('Should trigger alpha');
  await expect(page.getByText('should trigger alpha.')).toBeVisible();
  await choose('Save as test');
  await expect(page.getByText('Saved as a task')).toBeVisible();
  await choose('Trigger test for another skill…');
  await page.getByRole('group', { name: 'beta' }).getByRole('button', { name: 'Should not' }).click();

  await app.button('Tests').click();
  await expect(card(app, 'Tasks')).toContainText('Activates alpha · Calls find');
  const alpha = card(app, 'Trigger tests of alpha');
  await alpha.getByLabel('New query', { exact: true }).fill('Typo');
  await page.keyboard.press('Enter');
  await alpha.getByLabel('Query 2', { exact: true }).fill('Some beta work');
  await page.keyboard.press('Shift+Tab');
  await alpha.getByLabel('Verdict of query 2').selectOption('Should not');
  await alpha.getByRole('button', { name: 'Remove query 1' }).click();
  await alpha.getByRole('button', { name: 'Undo' }).click();
  await expect(alpha.getByLabel('Query 2', { exact: true })).toHaveValue('Some alpha work');
  await start(app);
  await expect(page.getByText('4 of 4 passed')).toBeVisible();
});

test('a live model drafts queries and a description, and nothing changes until they are accepted', async ({
  app,
  api,
  page,
}) => {
  const queries = ['apples', 'pears', 'cars', 'vans', 'unwanted'].map((query, at) => ({
    query,
    should_trigger: at < 2,
  }));
  api.respond = (body) => {
    const tool = body.tools[0].name;
    if (tool === 'submit_queries') return { call: [[tool, { queries }]] };
    if (tool === 'submit_description') return { call: [[tool, { description: 'Use for: apples, pears' }]] };
    return body.system.at(-1).text.includes(messageIn(body)) ? { call: [read('alpha')] } : { say: 'Done' };
  };
  await openLive(app, {});
  await app.field('What to test').selectOption('alpha');
  await app.button('Draft queries').click();
  await app.button('Draft').click();
  await page.getByRole('checkbox', { name: 'unwanted' }).uncheck();
  await app.button('Add 4 queries').click();
  await expect(dialog(app).getByText('model-written')).toHaveCount(4);

  await app.button('Improve description').click();
  await app.button('Propose descriptions').click();
  await expect(dialog(app).getByRole('row', { name: 'current' })).toContainText(/1 of 2\s*1 of 2/);
  await expect(dialog(app).getByRole('row', { name: 'best' })).toContainText(/2 of 2\s*2 of 2/);
  await app.button('Accept description').click();
  await start(app);
  await expect(page.getByText('4 of 4 passed')).toBeVisible();
});

test('an eval shows both answers, and says that a model graded them', async ({ app, api, page }) => {
  api.respond = (body) => {
    if (body.tools[0].name === 'submit_grades')
      return {
        call: [
          ['submit_grades', { grades: [{ reason: 'As seen.', met: messageIn(body).includes('SKILLED') }] }],
        ],
      };
    if (!body.system.at(-1).text.includes('alpha')) return { say: 'PLAIN' };
    return body.messages.length > 1 ? { say: 'SKILLED' } : { call: [read('alpha')] };
  };
  const evals = [{ id: 1, prompt: 'Do it', expectations: ['Is good'] }];
  await openLive(
    app,
    {},
    { '/skills/alpha/evals/evals.json': JSON.stringify({ evals }), '/tasks.yaml': 'tasks: [' },
  );
  await start(app);
  await expect(page.getByText('1 of 1 passed')).toBeVisible();
  await expect(card(app, 'Evals')).toContainText(
    /With alpha.*SKILLED.*Graded by a model.*Without alpha.*PLAIN/s,
  );
  await expect(dialog(app)).toContainText(/tasks\.yaml, line 1\s*are left out/);
});

test('the view passes axe', async ({ app, page }) => {
  const check = async (text) => {
    await expect(dialog(app).getByText(text).first()).toBeVisible();
    await audit(page, '[role=dialog]');
  };
  await app.button('Tests').click();
  await check('Trigger tests of meeting-prep');
  await app.button('Run tests').click();
  await check('Times per query');
  await app.button('Start').click();
  await expect(page.getByText('9 of 9 passed')).toBeVisible();
  await start(app);
  await check('Since run 1');
  await app.button('Brief me for my Inkwhistle demo').click();
  await check('Read meeting-prep');
});
