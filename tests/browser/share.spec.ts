import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { audit } from '../support/audit.ts';
import { KEY } from '../support/fake-api.ts';
import { expect, test } from '../support/fixtures.ts';
import { read, skillFile, workspaceOf } from '../support/workspaces.ts';

const HOSTILE = '</script><img src=x onerror="document.title=1"><script>document.title=1</script>';

async function share(app) {
  await app.connect();
  const files = { '/skills/beta/SKILL.md': skillFile('beta', { description: JSON.stringify(HOSTILE) }) };
  await app.openWorkspace(workspaceOf({ skills: { alpha: 'search' }, tools: ['search'], files }));
  await app.send(HOSTILE, { call: [read('alpha')] }, { say: `The answer. ${HOSTILE}` });
  await app.button('Share').click();
  await expect(app.page.getByText('1 message, 2 model calls and 1 tool result')).toBeVisible();
  await expect(app.page.getByRole('group', { name: 'Included files' })).toContainText('/tools/search.yaml');
  await audit(app.page, '[role=dialog]');
  const download = app.page.waitForEvent('download');
  await app.button('Download replay').click();
  const path = test.info().outputPath((await download).suggestedFilename());
  await (await download).saveAs(path);
  return path;
}

test('a replay opens from disk, asks for nothing, and keeps hostile text as text', async ({
  app,
  api,
  browser,
}) => {
  const path = await share(app);
  const html = await readFile(path, 'utf8');
  for (const secret of [KEY, new URL(api.url).host]) expect(html).not.toContain(secret);
  expect(html.length).toBeLessThan(600_000);

  const context = await browser.newContext({ offline: true });
  const page = await context.newPage();
  const noise: string[] = [];
  page.on('request', (request) => /^(file|data):/.test(request.url()) || noise.push(request.url()));
  page.on('pageerror', (error) => noise.push(error.message));
  page.on('console', (message) => noise.push(message.text()));
  await page.goto(pathToFileURL(path).href);
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });

  await expect(page.getByText(`The answer. ${HOSTILE}`)).toBeVisible();
  await expect(page.getByText('1 tool disclosed because alpha was read')).toBeVisible();
  await page.getByLabel('Search the prompt').fill('BODY_alpha');
  await expect(page.getByText('Yes, in 1 layer of call 2.')).toBeVisible();
  await button('Raw request').click();
  await expect(page.getByRole('group', { name: 'Request body' })).toContainText('claude-sonnet-5-6');
  await audit(page);

  await page.setViewportSize({ width: 390, height: 844 });
  await expect(button('Library')).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await audit(page);
  await button('Step through it').click();
  await page.keyboard.press('End');
  await expect(page.getByRole('dialog').getByText(`The answer. ${HOSTILE}`)).toBeVisible();
  await expect(page).toHaveTitle('Test workspace: a Skillscope replay');
  expect(noise).toEqual([]);

  // Its own policy refuses the network, even where there is one.
  await context.setOffline(false);
  const reach = (url: string) => fetch(url, { mode: 'no-cors' }).then(Boolean, () => false);
  expect(await page.evaluate(reach, api.url)).toBe(false);
  await context.close();
});

test('an imported replay is a new workspace, where the thread goes on live', async ({ app, api, page }) => {
  const path = await share(app);
  await app.openWorkspace(workspaceOf({ agent: { name: 'Mine' } }), 'Mine');
  const settings = () => page.evaluate(() => sessionStorage.getItem('skillscope.endpoints'));
  const before = await settings();

  await app.field('Import files').setInputFiles(path);
  await expect(app.pane('Timeline').getByText(`The answer. ${HOSTILE}`)).toBeVisible();
  expect(api.calls).toHaveLength(2);
  expect(await settings()).toBe(before);

  await app.send('And now?', { call: [['search', {}]] }, { say: 'Still here.' });
  await expect(app.pane('Timeline').getByText('Ran search')).toBeVisible();
  await page.reload();
  await expect(app.pane('Timeline').getByText('Still here.')).toBeVisible();
  await page.getByRole('banner').getByText('Test workspace').click();
  await expect(page.getByRole('menu').getByText('Test workspace')).toHaveCount(2);
  await expect(page.getByRole('menu').getByText('Mine')).toBeVisible();
});

test('another HTML file is refused and not run, and an empty thread has nothing to share', async ({
  app,
  page,
}) => {
  const buffer = Buffer.from('<script>document.title = "ran"</script>');
  await app.field('Import files').setInputFiles({ name: 'Page.HTML', mimeType: 'text/html', buffer });
  await expect(page.getByText('This HTML file is not a Skillscope replay.')).toBeVisible();
  await expect(page).toHaveTitle('Skillscope');
  await app.button('Cancel').click();

  await app.button('New thread').click();
  await app.button('Share').click();
  await expect(page.getByText('There is nothing to share yet.')).toBeVisible();
  await expect(app.button('Download replay')).toBeDisabled();
});
