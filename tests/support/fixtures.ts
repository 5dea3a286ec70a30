import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import { startFakeApi, type FakeApi } from './fake-api.ts';
import { listen } from './loopback.ts';
import { Playground } from './playground.ts';

const SUB_PATH = '/some/sub/path';

/**
 * `site` is the built page on a plain static host, under a sub-path. `app` is a first visit to it.
 * A test fails if the page throws or breaks its own policy, or if the fake API refuses a request.
 */
export const test = base.extend<{ api: FakeApi; app: Playground }, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const serve = sirv('dist', { dev: true });
      const server = await listen((request, response) => {
        if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
        request.url = request.url.slice(SUB_PATH.length);
        serve(request, response);
      });
      await use(`${server.url}${SUB_PATH}/`);
      server.close();
    },
    { scope: 'worker' },
  ],

  // eslint-disable-next-line no-empty-pattern -- as above
  async api({}, use) {
    const api = await startFakeApi();
    await use(api);
    api.close();
    expect(api.faults).toEqual([]);
  },

  async app({ page, site, api }, use) {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      const isOurs = message.location().url.startsWith(site);
      if (isOurs && message.text().includes('Content Security Policy')) errors.push(message.text());
    });
    await page.goto(site);
    const app = new Playground(page, api);
    await expect(app.button('Send')).toBeVisible();
    await use(app);
    expect(errors).toEqual([]);
  },
});

export { expect };
