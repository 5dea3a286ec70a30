import { audit } from '../support/audit.ts';
import { KEY } from '../support/fake-api.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { listen } from '../support/loopback.ts';
import { mcpTool, startMcpServer, TOKEN } from '../support/mcp-server.ts';
import { offeredIn } from '../support/messages-rules.ts';
import { read, workspaceOf } from '../support/workspaces.ts';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async serve({}, use) {
    const servers = [];
    await use(async (tools, options) => servers[servers.push(await startMcpServer(tools, options)) - 1]);
    for (const server of servers) await server.close();
  },
});

const WORKSPACE = workspaceOf({ skills: { triage: 'tracker', crm: 'lookup' }, tools: ['lookup'] });
const create = { call: [['create', { title: 'Broken link' }]] };
const card = (page, name) => page.getByRole('group', { name: `Server ${name}` });
const stored = (page, area) => page.evaluate((name) => JSON.stringify(window[name]), area);

async function openSection(app, title) {
  await app.button('Settings').click();
  await app.page.getByText(title).click();
}

async function addServer(app, name, url, token = TOKEN) {
  await app.button('Add a server').click();
  await app.field('Server name').fill(name);
  await app.field('Server URL').fill(url);
  await app.field('Bearer token').fill(token);
  await app.button('Connect').click();
}

async function connectTracker(app, tracker) {
  await app.openWorkspace(WORKSPACE);
  await app.connect();
  await openSection(app, 'MCP servers');
  await addServer(app, 'tracker', tracker.url);
  await expect(card(app.page, 'tracker').getByRole('status')).toHaveText('Connected');
}

for (const sessions of [false, true]) {
  test(`a skill discloses an MCP server’s tools, and calls ask first (sessions: ${sessions})`, async ({
    app,
    api,
    page,
    serve,
  }) => {
    const either = mcpTool('either', { inputSchema: { type: 'object', anyOf: [] } });
    const tracker = await serve([mcpTool('create'), mcpTool('lookup'), mcpTool('issues.find'), either], {
      sessions,
    });
    await connectTracker(app, tracker);
    await page.getByText('2 tools, and 2 left out').click();
    for (const note of ['/tools/lookup.yaml takes its place', 'Renamed from “issues.find”', 'refuses anyOf'])
      await expect(card(page, 'tracker')).toContainText(note);
    await audit(page, '[role=dialog]');
    await app.button('Done').click();

    const turn = app.send('File it', { call: [read('triage')] }, create, create, create, create, {
      say: 'Filed.',
    });
    const prompt = page.getByRole('alertdialog', { name: 'Permission' });
    for (const [index, answer] of ['Deny', 'Allow once', 'Allow for this thread'].entries()) {
      await expect.poll(() => api.calls.length).toBe(index + 2);
      await expect(prompt).toContainText('Broken link');
      expect(tracker.calls).toHaveLength(Math.max(0, index - 1));
      await app.button(answer).click();
    }
    await turn;
    expect(tracker.calls).toHaveLength(3);
    expect(offeredIn(api.calls[0].body)).not.toContain('create');
    expect(offeredIn(api.calls[1].body).slice(8)).toEqual(['create', 'issues_find']);

    await tracker.change([mcpTool('close')]);
    await app.button('Settings').click();
    await expect(card(page, 'tracker')).toContainText('1 tool');
    await app.button('Done').click();
    await app.send('Again', { say: 'Fine.' });
    expect(offeredIn(api.calls.at(-1).body).slice(8)).toEqual(['close']);
    expect(JSON.stringify(api.calls)).not.toContain(TOKEN);
    expect(JSON.stringify(tracker.requests)).not.toContain(KEY);
  });
}

test('a message sent just after a reload waits for the server', async ({ app, api, page, serve }) => {
  const tracker = await serve([mcpTool('create')]);
  await connectTracker(app, tracker);
  await app.button('Done').click();
  await app.send('/triage Go', { say: 'Ready.' });

  let release;
  const held = new Promise((resolve) => (release = resolve));
  tracker.intercept = () => held;
  await page.reload();
  const turn = app.send('Go on', { say: 'Still ready.' });
  await expect(app.button('Stop')).toBeVisible();
  await expect.poll(() => tracker.requests.length).toBeGreaterThan(3);
  release();
  await turn;
  expect(offeredIn(api.calls[1].body)).toContain('create');
  expect(api.calls[1].raw).not.toContain('tool_removal');
});

test('a token lasts for the tab unless it is remembered, and does not follow a new URL', async ({
  app,
  page,
  serve,
}) => {
  const tracker = await serve([mcpTool('create')]);
  await connectTracker(app, tracker);
  expect(await stored(page, 'localStorage')).not.toContain(TOKEN);
  await page.getByLabel('Remember keys').check();
  expect(await stored(page, 'localStorage')).toContain(TOKEN);
  await page.getByLabel('Remember keys').uncheck();
  expect(await stored(page, 'localStorage')).not.toContain(TOKEN);

  await app.button('Edit tracker').click();
  await expect(app.field('Bearer token')).toHaveValue(TOKEN);
  await app.field('Server URL').fill(`${tracker.url}/other`);
  await expect(app.field('Bearer token')).toHaveValue('');
  await app.button('Cancel').click();

  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(page.getByText('The MCP server “tracker” is not connected')).toBeVisible();
  await app.button('Settings').click();
  await expect(card(page, 'tracker')).toContainText('token was not remembered');
  await app.button('Remove tracker').click();
  expect(await stored(page, 'localStorage')).not.toContain(tracker.url);
});

test('Settings tells a server without CORS from a dead one and from a wrong token', async ({
  app,
  page,
  serve,
}) => {
  const [closed, gone, strict] = await Promise.all([serve([], { cors: false }), serve([]), serve([])]);
  await gone.close();
  await openSection(app, 'MCP servers');
  await addServer(app, 'closed', closed.url);
  await addServer(app, 'gone', gone.url);
  await addServer(app, 'strict', strict.url, 'wrong');
  await expect(card(page, 'closed')).toContainText('Its CORS settings must allow');
  await expect(card(page, 'gone')).toContainText('Could not reach');
  await expect(card(page, 'strict')).toContainText('did not accept the token');
});

test('a thread moves from Anthropic to OpenAI, which has its own key and URL', async ({ app, api }) => {
  await app.openWorkspace(WORKSPACE);
  await app.connect();
  await app.send('Hello', { say: 'From the first.' });
  api.models = ['gpt-6.1-sol', 'text-embedding-3-small'];
  await openSection(app, 'OpenAI, or a compatible endpoint');
  await expect(app.field('OpenAI API key')).toHaveValue('');
  await app.field('OpenAI base URL').fill(`${api.url}/v1`);
  await app.field('OpenAI API key').fill(KEY);
  await app.button('Done').click();

  await app.field('Model').selectOption('gpt-6.1-sol');
  await app.send(
    'Find Acme',
    { call: [read('crm')] },
    { call: [['lookup', {}]] },
    { say: 'From the second.' },
  );
  await expect(app.pane('Timeline')).toContainText('From the second.');
  expect(api.calls.at(-1).raw).toMatch(/From the first.*additional_tools.*RAN_lookup/);
  await expect(app.pane('Prompt')).toContainText('Reported by the API');
  await app.button('Count exactly').click();
  await expect(app.pane('Prompt')).toContainText('counted by the API');
  await app.button('Raw request').click();
  await expect(app.pane('Prompt')).toContainText('"store": false');
});

test('a model that only a compatible OpenAI endpoint lists is called there', async ({ app, api }) => {
  api.models = ['local-7b'];
  await app.openWorkspace(WORKSPACE);
  await openSection(app, 'OpenAI, or a compatible endpoint');
  await app.field('OpenAI base URL').fill(api.url);
  await app.field('OpenAI API key').fill(KEY);
  await app.button('Done').click();
  await app.field('Model').selectOption('local-7b');
  await app.send('Hello', { say: 'Hi.' });
  expect(api.calls[0].body).toMatchObject({ model: 'local-7b', store: false });
});

test('an endpoint without CORS is explained for either provider, and the thread goes on', async ({ app }) => {
  const closed = await listen((_, response) => response.end());
  await app.openWorkspace(WORKSPACE);
  await openSection(app, 'OpenAI, or a compatible endpoint');
  for (const [url, key] of [
    ['Base URL', 'API key'],
    ['OpenAI base URL', 'OpenAI API key'],
  ]) {
    await app.field(url).fill(closed.url);
    await app.field(key).fill(KEY);
  }
  await app.button('Done').click();
  for (const [index, model] of ['gpt-6.1-sol', 'claude-sonnet-5-6'].entries()) {
    await app.field('Model').selectOption(model);
    await app.send('Hello');
    await expect(app.pane('Timeline').getByText('requests from a browser (CORS)')).toHaveCount(index + 1);
  }
  closed.close();
  await app.connect();
  await app.send('Hello', { say: 'Reached.' });
  await expect(app.pane('Timeline')).toContainText('Reached.');
});
