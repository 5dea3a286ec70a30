import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import sirv from 'sirv';
import { expect, test as base } from '../support/fixtures.ts';
import { listen } from '../support/loopback.ts';
import { Playground } from '../support/playground.ts';

const SUB_PATH = '/apps/skills';

/** A host of this test's own, which can publish a second version or go away. */
const test = base.extend<{ host: { url: string; asked: string[]; publish(): void; close(): void } }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async host({}, use) {
    const serve = sirv('dist', { dev: true });
    const second = {
      '/sw.js': (await readFile('dist/sw.js', 'utf8')).replace(
        /("index.html",\s*"?revision"?:\s*")/,
        '$1second',
      ),
      '/index.html': (await readFile('dist/index.html', 'utf8')).replace('<body', '<body data-version="2"'),
    };
    const asked: string[] = [];
    let published = false;
    const server = await listen((request, response) => {
      const path = (request.url = request.url.slice(SUB_PATH.length).split('?')[0]);
      asked.push(path);
      if (!published || !second[path]) return serve(request, response);
      response.writeHead(200, { 'content-type': path === '/sw.js' ? 'text/javascript' : 'text/html' });
      response.end(second[path]);
    });
    await use({
      url: `${server.url}${SUB_PATH}/`,
      asked,
      publish: () => (published = true),
      close: server.close,
    });
    server.close();
  },
});

test.use({ serviceWorkers: 'allow' });

async function visit(page: Page, url: string) {
  await page.goto(url);
  await expect(page.getByText('Ready for offline use')).toBeVisible({ timeout: 60_000 });
}

test('after one visit, the app, the story and sharing work with the host gone', async ({
  page,
  context,
  host,
  api,
}) => {
  await visit(page, host.url);
  expect(host.asked.filter((path) => /pyodide|python/.test(path))).toEqual([]);
  host.close();
  await context.setOffline(true);
  await expect(page.getByText('No network, still working')).toBeVisible();

  const app = new Playground(page, api);
  await app.button('Share').click();
  const download = page.waitForEvent('download');
  await app.button('Download replay').click();
  expect((await download).suggestedFilename()).toMatch(/replay\.html$/);

  await page.goto(`${host.url}?from=a-link#/story`);
  await app.button('Next step').waitFor();
  await page.keyboard.press('End');
  await expect(page.getByRole('heading', { name: /^With 100 skills/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await app.send('What is the rate limit of the API?');
  await expect(app.pane('Timeline').getByText('Read parcelwing-docs')).toBeVisible();
});

test('Python works offline once it has been used', async ({ page, context, host, api }) => {
  test.slow();
  const app = new Playground(page, api);
  const runScript = async () => {
    await app.button('New thread').click();
    await app.send('How often do we win against RouteGoblin?');
    await expect(app.pane('Timeline').getByText('Ran execute')).toBeVisible();
  };
  await visit(page, host.url);
  await runScript();
  host.close();
  await context.setOffline(true);
  await page.reload();
  await runScript();
});

test('an update waits for a reload with no other tab open, and loses nothing', async ({
  page,
  context,
  host,
  api,
}) => {
  await visit(page, host.url);
  const app = new Playground(page, api);
  await app.connect();
  await app.field('Message').fill('Take your time');
  api.replies.push({ say: 'Never finished', cut: 'hang' });
  await app.button('Send').click();
  await expect(app.button('Stop')).toBeVisible();

  host.publish();
  const other = await context.newPage();
  await other.goto(host.url);
  await other.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  for (const tab of [page, other])
    await expect(tab.getByText('Reload for an update')).toBeVisible({ timeout: 60_000 });
  await other.reload();
  await expect(other.getByText('Reload for an update')).toBeVisible();
  await expect(other.locator('body[data-version]')).toHaveCount(0);
  await app.button('Stop').click();

  await other.close();
  // The browser asks for the page's icon at about the time that the update is let in.
  await page.addInitScript(() => {
    for (let delay = 0; delay <= 200; delay += 10) setTimeout(() => fetch('icon.svg'), delay);
  });
  await page.reload();
  await expect(page.locator('body[data-version="2"]').getByText('Ready for offline use')).toBeVisible();
  await expect(app.pane('Timeline').getByText('Take your time')).toBeVisible();
});
