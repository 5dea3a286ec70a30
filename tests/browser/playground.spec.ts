import { expect, test } from '../support/fixtures.ts';
import { offeredIn } from '../support/messages-rules.ts';
import { read, workspaceOf } from '../support/workspaces.ts';

const MARKER = 'FULL_INSTRUCTIONS_ONLY_AFTER_READ';
const SALES = workspaceOf({
  agent: { labels: { crm: ['crm_*'] }, roles: { rep: { deny: ['crm_set'] }, boss: {} }, role: 'rep' },
  skills: { calls: 'search', accounts: 'crm' },
  tools: ['search', 'crm_get', 'crm_set'],
});

test('the first screen is a finished, labelled example that survives a reload', async ({ app, page }) => {
  for (let visit = 0; visit < 2; visit++) {
    await expect(app.pane('Timeline')).toContainText('Example with scripted replies');
    await expect(app.pane('Timeline')).toContainText('2 tools disclosed because call-transcripts was read');
    await expect(app.pane('Filmstrip')).toContainText('4 calls, simulated');
    await page.reload();
  }
});

test('without a key, a tool is refused before its skill is read and runs after', async ({ app }) => {
  await app.button('Call a tool too early').click();
  await expect(app.pane('Timeline')).toContainText('search_calls was refused');
  await expect(app.pane('Timeline')).toContainText('offline model, not an LLM');
  await app.button('Read its skill first').click();
  await expect(app.pane('Timeline')).toContainText('Ran search_calls');
  await expect(app.pane('Timeline')).not.toContainText('was refused');
});

test('the search says whether text was in the prompt, and from which call', async ({ app }) => {
  await app.button('Ask the docs').click();
  await expect(app.pane('Timeline')).toContainText('Read api.md');
  await app.field('Search the prompt').fill(MARKER);
  await expect(app.pane('Prompt').locator('mark')).toHaveText(MARKER);
  await app
    .pane('Filmstrip')
    .getByRole('button', { name: /^Call 1/ })
    .click();
  await expect(app.pane('Prompt')).toContainText('No, not at call 1. It first appears at call 2.');
});

test('a held-back tool can be tried at the real gate, and the model never hears of it', async ({
  app,
  api,
}) => {
  await app.connect();
  await app.openWorkspace(SALES);
  await app.send('Hello', { say: 'Hi.' });
  await app.button('Try calling it').nth(2).click();
  await expect(app.pane('Timeline')).toContainText('You tried search at call 1: refused');
  await app.send('Again', { say: 'Hi again.' });
  expect(api.calls[1].raw).not.toContain('Unknown tool');
});

test('the raw request is what was sent', async ({ app, api, page }) => {
  await app.connect();
  await app.openWorkspace(SALES);
  await app.send('Go', { call: [read('calls')] }, { say: 'Read it.' });
  await page.reload();
  await app.button('Raw request').click();
  const [download] = await Promise.all([page.waitForEvent('download'), app.button('Download').click()]);
  const { betas, ...body } = JSON.parse((await (await download.createReadStream()).toArray()).join(''));
  expect(body).toEqual(api.calls[1].body);
  expect(betas.join(',')).toBe(api.calls[1].headers['anthropic-beta']);
});

test('pins complete from the keyboard, and the role switch changes what is disclosed', async ({
  app,
  api,
  page,
}) => {
  await app.connect();
  await app.openWorkspace(SALES);
  api.replies.push({ say: 'As a rep.' });
  await app.field('Message').pressSequentially('/acc');
  await page.keyboard.press('Enter');
  await expect(app.field('Message')).toHaveValue('/accounts ');
  await page.keyboard.press('Enter');
  await expect(app.pane('Timeline')).toContainText('As a rep.');
  await app.field('Role').selectOption('boss');
  await app.send('More', { say: 'As the boss.' });
  expect(api.calls.map(({ body }) => offeredIn(body).slice(8))).toEqual([
    ['crm_get'],
    ['crm_get', 'crm_set'],
  ]);
});

test('Enter does not send while an input method is composing', async ({ app, page }) => {
  const input = await page.context().newCDPSession(page);
  await app.field('Message').focus();
  await input.send('Input.imeSetComposition', { text: 'zhou', selectionStart: 4, selectionEnd: 4 });
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
  await input.send('Input.insertText', { text: '周' });
  await expect(app.field('Message')).toHaveValue('周');
  await expect(app.pane('Filmstrip')).toContainText('4 calls');
});

test('an edit marks the catalog as stale, a refresh shows the diff, and Run again uses the new text', async ({
  app,
  api,
  page,
}) => {
  await app.connect();
  await app.openWorkspace(SALES);
  await app.send('Go', { call: [read('calls')] }, { say: 'First answer.' });
  await app.pane('Timeline').getByRole('button', { name: 'SKILL.md', exact: true }).click();
  await page.locator('.cm-line', { hasText: 'description:' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type(' REWORDED');
  await expect(page.getByText('1 skill changed')).toBeVisible();
  await app.button('Refresh skills').click();
  await expect(app.pane('Timeline').locator('ins')).toContainText('REWORDED');
  await expect(page.getByText('1 skill changed')).toBeHidden();

  api.replies.push({ call: [read('calls')] }, { say: 'Second answer.' });
  await app.button('Run again').click();
  await expect(app.pane('Timeline')).toContainText('Second answer.');
  expect(api.calls.at(-1).raw).not.toContain('First answer.');
  expect(JSON.stringify(api.calls.at(-1).body.messages)).toContain('REWORDED');
  await expect(app.button('Run again')).toBeHidden();

  await app.button('2 attempts').click();
  await expect(page.getByRole('region', { name: 'Attempt 1' })).toContainText('First answer.');
  await expect(page.getByRole('region', { name: 'Attempt 2' })).toContainText(
    '/skills/calls/SKILL.md changed',
  );
  await app.button('differ').first().click();
  await expect(page.getByRole('dialog').getByRole('table').first()).toContainText('REWORDED');
});

test('the agent’s deletion shows in the timeline and can be undone', async ({ app, api }) => {
  await app.connect();
  await app.openWorkspace(SALES);
  await app.send('Tidy up', { call: [['delete', { file_path: '/skills/calls' }]] }, { say: 'Deleted.' });
  await app.pane('Timeline').getByRole('button', { name: 'Undo' }).click();
  await app.send('Read it', { call: [read('calls')] }, { say: 'It is back.' });
  expect(api.calls.at(-1).raw).toContain('BODY_calls');
});

test('a failure gets a plain message and a retry, and Stop leaves a thread that can go on', async ({
  app,
  api,
}) => {
  await app.connect();
  await app.openWorkspace(SALES);
  await app.send('Go', { call: [read('calls')] }, { fail: 'Slow down', status: 429 });
  await expect(app.pane('Timeline').getByRole('alert')).toContainText('rate limit');
  api.replies.push({ say: 'Streaming, then silent', cut: 'hang' });
  await app.button('Retry').click();
  await expect(app.pane('Timeline')).toContainText('Streaming,');
  await app.button('Stop').click();
  await expect(app.button('Continue')).toBeVisible();
  await app.send('Once more', { call: [['search', {}]] }, { say: 'Found.' });
  expect(api.calls.at(-1).raw).toContain('RAN_search');
});

test('an unknown role blocks sending and says why', async ({ app, page }) => {
  await app.openWorkspace(workspaceOf({ agent: { role: 'admin' } }));
  await expect(page.getByRole('alert')).toContainText('The role “admin” is not one of the roles');
  await expect(app.button('Send')).toBeDisabled();
});

test('a catalog that cannot fit the model is warned of before sending', async ({ app }) => {
  const files = {
    '/skills/big/SKILL.md': `---\nname: big\ndescription: Big.\n---\n${'Many words here.\n'.repeat(60_000)}`,
  };
  await app.openWorkspace(workspaceOf({ agent: { model: 'claude-haiku-4-5', disclosure: 'eager' }, files }));
  await expect(app.pane('Timeline')).toContainText('claude-haiku-4-5 takes 200K');
});

test('a deleted thread can be brought back', async ({ app, page }) => {
  await app.button('Threads').click();
  await page.getByRole('menuitem', { name: 'Delete this thread' }).click();
  await expect(app.pane('Timeline')).toContainText('A new thread');
  await app.button('Undo').click();
  await expect(app.pane('Timeline')).toContainText('Paying for idle vans');
  await page.reload();
  await expect(app.pane('Timeline')).toContainText('Paying for idle vans');
});

test('panes resize by pointer and by keyboard', async ({ app, page }) => {
  const width = async () => (await app.pane('Library').boundingBox()).width;
  const handle = page.getByRole('separator').first();
  const before = await width();
  await handle.press('ArrowRight');
  const stepped = await width();
  expect(stepped).toBeGreaterThan(before);
  // The library that does the dragging loads just after the first screen.
  await expect(async () => {
    await handle.dragTo(app.field('Message'), { force: true });
    expect(await width()).toBeGreaterThan(stepped + 100);
  }).toPass();
});
