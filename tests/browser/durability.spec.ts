import { randomBytes } from 'node:crypto';
import { expect, test } from '../support/fixtures.ts';
import { choose, confirmImport, filesIn, openTab, pick, workspaceMenu } from '../support/transfer.ts';
import { read, workspaceOf } from '../support/workspaces.ts';
import { skillText } from '../support/zips.ts';

const OWN = ['agent.yaml', 'skills/calls/SKILL.md'];
const NOTES = { 'notes/SKILL.md': skillText('notes') };
const LARGE = {
  ...NOTES,
  'calls/SKILL.md': skillText('calls'),
  ...Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`notes/${index}`, randomBytes(200_000)])),
};

async function crash(page) {
  const crashed = page.waitForEvent('crash');
  // The command is never answered, as the page dies of it.
  (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
  await crashed;
}

/** Starts a large import, and keeps its transaction from committing once ten rows are written. */
async function stallImport(app) {
  await pick(app, LARGE);
  await app.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    let rows = 0;
    IDBObjectStore.prototype.put = function (...row) {
      const wait = () => (this.get('nothing').onsuccess = wait);
      if (++rows === 10) window.isStalled = Boolean(wait());
      return put.apply(this, row);
    };
  });
  await app.button('Add skills').click();
  await app.page.waitForFunction(() => window.isStalled);
}

const said = (app, text) => app.pane('Timeline').getByText(text, { exact: true });

test.describe('with storage', () => {
  test.beforeEach(({ app }) => app.openWorkspace(workspaceOf({ skills: { calls: '' } })));

  test('a crash during an import leaves none of it, and one right after leaves all', async ({
    app,
    site,
  }) => {
    await stallImport(app);
    await crash(app.page);
    const second = await openTab(app, site);
    expect(await filesIn(second)).toEqual(OWN);
    await pick(second, LARGE);
    await confirmImport(second);
    await crash(second.page);
    expect(await filesIn(await openTab(app, site))).toHaveLength(23);
  });

  test('cancelling an import that is being saved leaves none of it', async ({ app, page }) => {
    await stallImport(app);
    await expect(page.getByRole('progressbar', { name: /Saving/ })).toBeVisible();
    await app.button('Cancel').click();
    expect(await filesIn(app)).toEqual(OWN);
  });

  test('a crash during a run keeps the thread and the agent’s files, and it can go on', async ({
    app,
    api,
    site,
  }) => {
    await app.connect();
    await app.send('Hello', { say: 'Hi.' });
    const watcher = await openTab(app, site);
    const write = ['write_file', { file_path: '/scratch/plan.md', content: 'Plan' }];
    api.replies.push(
      { say: 'Reading first.', call: [read('calls'), write] },
      { say: 'Never ends', cut: 'hang' },
    );
    await app.field('Message').fill('Make a plan');
    await app.button('Send').click();
    await expect.poll(() => api.calls.length).toBe(3);
    // Another tab shows only what is stored.
    await expect(watcher.pane('Timeline').getByText('Call 3')).toBeVisible();
    await crash(app.page);

    const next = await openTab(app, site);
    await expect(next.pane('Timeline').getByText('Interrupted')).toBeVisible();
    expect(await filesIn(next)).toContain('scratch/plan.md');
    await next.connect();
    await next.send('Go on', { say: 'Finished.' });
    await expect(said(next, 'Finished.')).toBeVisible();
    expect(JSON.stringify(api.calls.at(-1).body.messages)).toMatch(/Make a plan.*BODY_calls.*Go on/);
  });

  test('two tabs take turns on one thread, and neither writes over the other', async ({ app, api, site }) => {
    await app.connect();
    await app.send('First', { say: 'One.' });
    const other = await openTab(app, site);
    await other.connect();
    await other.send('Second', { say: 'Two.' });
    await expect(said(app, 'Two.')).toBeVisible();

    api.replies.push({ say: 'Never ends', cut: 'hang' });
    await app.field('Message').fill('Third');
    await app.button('Send').click();
    await expect(said(other, 'Third')).toBeVisible();
    await other.field('Message').fill('Fourth');
    await other.button('Send').click();
    await expect(other.page.getByText('running in another tab')).toBeVisible();
    await expect(other.field('Message')).toHaveValue('Fourth');
    await app.button('Stop').click();
    await expect(app.button('Send')).toBeVisible();
    await other.send('Fourth', { say: 'Four.' });
    await expect(said(app, 'Four.')).toBeVisible();
    expect(JSON.stringify(api.calls.at(-1).body.messages)).toMatch(/First.*One.*Second.*Two.*Third.*Fourth/);
  });

  test('another tab sees an import, a rename and a deletion', async ({ app, site }) => {
    const other = await openTab(app, site);
    await pick(app, NOTES);
    await confirmImport(app);
    await expect(other.pane('Library').getByText('notes', { exact: true })).toBeVisible();
    await choose(app, 'Rename…');
    await app.field('Workspace name').fill('Renamed');
    await app.button('Rename').click();
    await expect(workspaceMenu(other)).toContainText('Renamed');
    await choose(app, 'Delete…');
    await app.button('Delete workspace').click();
    await expect(other.page.getByText('Deleted Renamed.')).toBeVisible();
    await expect(workspaceMenu(other)).toContainText('Sales assistant');
  });
});

test.describe('with little room', () => {
  let setQuota;
  // Chromium remembers how much room there was, so the quota is set before the first visit.
  test.beforeEach(async ({ page, site }) => {
    const browser = await page.context().newCDPSession(page);
    setQuota = (quotaSize) =>
      browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(site).origin, quotaSize });
    await setQuota(2_000_000);
  });

  test('a full quota is explained and loses nothing, and the import works once there is room', async ({
    app,
    page,
    site,
  }) => {
    await app.openWorkspace(workspaceOf({ skills: { calls: '' } }));
    await pick(app, LARGE);
    await app.button('Add skills').click();
    await expect(page.getByRole('alert')).toContainText(
      'Nothing was imported. The browser’s storage is full',
    );
    expect(await filesIn(await openTab(app, site))).toEqual(OWN);
    await setQuota(undefined);
    await confirmImport(app);
    expect(await filesIn(app)).toHaveLength(23);
  });
});

test.describe('what the browser allows', () => {
  test.beforeEach(({ page }) =>
    page.addInitScript(() => {
      navigator.storage.persist = async () => (window.wasAsked = true);
      const deny = () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      };
      if (!location.search.includes('blocked')) return;
      for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
        Object.defineProperty(window, name, { get: deny, configurable: true });
      }
    }),
  );

  test('persistent storage is asked for', async ({ app, page }) => {
    await pick(app, NOTES);
    await confirmImport(app);
    expect(await page.evaluate(() => window.wasAsked)).toBe(true);
  });

  test('with storage blocked, the page says so and everything works for the tab', async ({
    app,
    page,
    site,
  }) => {
    await page.goto(`${site}?blocked`);
    await expect(page.getByText('This browser blocks storage')).toBeVisible();
    await app.openWorkspace(workspaceOf({ skills: { calls: '' } }));
    await pick(app, NOTES);
    await confirmImport(app);
    await app.connect();
    await app.send('Hello', { call: [read('notes')] }, { say: 'Done here.' });
    await expect(said(app, 'Done here.')).toBeVisible();
    expect(await filesIn(app)).toEqual([...OWN, 'skills/notes/SKILL.md']);
  });
});
