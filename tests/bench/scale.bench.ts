// How the page answers as the library and the thread grow.
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { startFakeApi } from '../support/fake-api.ts';
import { test } from '../support/fixtures.ts';
import { CORS, listen } from '../support/loopback.ts';
import { Playground } from '../support/playground.ts';
import { read } from '../support/workspaces.ts';
import { archiveOf } from '../support/zips.ts';
import { library, prose } from './inputs.ts';
import { printTable, QuietPlayground, repeat, sendQuietly, watch } from './measure.ts';

// Each turn is 125 events.
const SIZES = [
  { skills: 1000, turns: 4 },
  { skills: 10_000, turns: 40 },
];
const table = new Map<string, string[]>();
const record = (work: string, figure: string) => table.set(work, [...(table.get(work) ?? []), figure]);

test.afterAll(() =>
  printTable(
    ['Work', '1,000 skills, 500 events', '10,000 skills, 5,000 events'],
    [...table].map(([work, figures]) => [work, ...figures]),
  ),
);

/** An endpoint that streams one long reply, a sentence every 10 ms. */
const startDrip = () =>
  listen(async (request, response) => {
    await request.toArray();
    response.writeHead(200, { ...CORS, 'content-type': 'text/event-stream' });
    if (!request.url.includes('/messages') || request.method !== 'POST') return response.end();
    const send = (type, rest = {}) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`);
    const usage = { input_tokens: 0, output_tokens: 1 };
    send('message_start', { message: { id: 'msg_drip', role: 'assistant', content: [], usage } });
    send('content_block_start', { index: 0, content_block: { type: 'text', text: '' } });
    for (let line = 0; line < 300; line++) {
      send('content_block_delta', {
        index: 0,
        delta: { type: 'text_delta', text: `- **${line}** ${prose(1, line)}\n` },
      });
      await sleep(10);
    }
    send('content_block_stop', { index: 0 });
    send('message_delta', { delta: { stop_reason: 'end_turn' }, usage });
    send('message_stop');
    response.end();
  });

async function rawBulkWrite(count: number) {
  const contents = Array.from({ length: count }, () => crypto.getRandomValues(new Uint8Array(6000)));
  const opening = indexedDB.open(crypto.randomUUID());
  opening.onupgradeneeded = () => opening.result.createObjectStore('files');
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const start = performance.now();
  const transaction = opening.result.transaction('files', 'readwrite', { durability: 'strict' });
  contents.forEach((bytes, index) =>
    transaction.objectStore('files').put(bytes, `/skills/skill-${index}/SKILL.md`),
  );
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  return performance.now() - start;
}

async function storedKilobytes() {
  const [{ name }] = await indexedDB.databases();
  const request = (made) => new Promise((resolve) => (made.onsuccess = () => resolve(made.result)));
  const database = await request(indexedDB.open(name));
  const stored = await request(database.transaction('events').objectStore('events').getAll());
  database.close();
  return JSON.stringify(stored).length / 1000;
}

for (const { skills, turns } of SIZES) {
  test(`${skills} skills`, async ({ app: { page }, browser, site }) => {
    const api = await startFakeApi({ thinking: false, strict: false });
    const app = new QuietPlayground(page, api);
    const ms = (value) => Math.round(value).toLocaleString('en');
    const time = async (work: string, run: () => Promise<unknown>) => {
      const { took, stall } = await watch(page, run);
      record(`${work}: time / longest stall (ms)`, `${ms(took)} / ${ms(stall)}`);
    };
    const feel = async (work: string, run: () => Promise<unknown>) =>
      record(`${work}: longest stall (ms)`, ms(await repeat(3, async () => (await watch(page, run)).stall)));
    const scroll = async (pane) => {
      await app.pane(pane).hover();
      for (const by of [...Array(10).fill(-900), ...Array(10).fill(900)])
        await page.mouse.wheel(0, by).then(() => sleep(16));
    };
    const download = (name: string) => Promise.all([page.waitForEvent('download'), app.button(name).click()]);
    const close = () => page.keyboard.press('Escape');

    await new Playground(page, api).connect();
    const zip = test.info().outputPath('library.zip');
    await writeFile(
      zip,
      archiveOf({ ...library(skills), '/skills/skill-0/hello.py': 'print("hello from Python")' }),
    );
    const stored = await page.evaluateHandle(() => ({
      // The page tells other tabs once its commit is durable.
      took: new Promise((resolve) => {
        const timeIt = ({ timeStamp }) => {
          window.channel = new BroadcastChannel('skillscope-storage-1');
          window.channel.onmessage = () => resolve(performance.now() - timeStamp);
        };
        addEventListener('change', timeIt, { capture: true, once: true });
      }),
    }));
    await time('Import a zip, to the drawn library', async () => {
      await app.field('Import files').setInputFiles(zip);
      await page.locator('header', { hasText: 'Test workspace' }).waitFor();
    });
    record('Of which unpacking and storing (ms)', ms(await stored.evaluate(({ took }) => took)));
    const blank = await browser.newPage();
    await blank.goto(`${site}icon.svg`);
    record(
      'A raw IndexedDB bulk write of as many files (ms)',
      ms(await blank.evaluate(rawBulkWrite, skills)),
    );
    await blank.close();

    const sizes = [];
    for (let turn = 0; turn < turns; turn++) {
      await sendQuietly(
        app,
        `Turn ${turn}`,
        { call: [read(`skill-${turn}`)] },
        ...Array(39).fill({ call: [[`tool_${turn % 5}`, { query: 'x' }]] }),
        { say: prose(3, turn) },
      );
      api.calls.length = 0;
      if ([0, turns / 2, turns - 1].includes(turn)) sizes.push(await page.evaluate(storedKilobytes));
    }
    record(
      'Stored per turn, first half / second half (kB)',
      `${ms((sizes[1] - sizes[0]) / (turns / 2))} / ${ms((sizes[2] - sizes[1]) / (turns / 2 - 1))}`,
    );

    await page.reload();
    await page.waitForFunction(
      () => document.querySelector('textarea') && (window.opened ??= performance.now()),
    );
    record('Open the page (ms)', ms(await page.evaluate(() => window.opened)));

    await feel('Type a message', () =>
      app
        .field('Message')
        .pressSequentially('/skill-12 and some words', { delay: 20 })
        .then(() => app.field('Message').clear()),
    );
    await feel('Select calls', async () => {
      for (let step = 0; step < 8; step++) await app.button('Previous call').click();
    });
    for (const pane of ['Library', 'Timeline', 'Prompt'])
      await feel(`Scroll the ${pane} pane`, () => scroll(pane));
    await feel('Search the prompt', () =>
      app
        .field('Search the prompt')
        .pressSequentially('no such words', { delay: 20 })
        .then(() => app.field('Search the prompt').clear()),
    );

    const find = async (text: string, result: string) => {
      await app.button('Find a file or text').click();
      await page.locator('[role=combobox]').fill(text);
      await page.locator(`[role=option][data-value="${result}"]`).click();
    };
    await time('Find a file, and load the editor', async () => {
      await find('skill-2/', '/skills/skill-2/SKILL.md');
      await page.locator('.cm-focused').waitFor();
    });
    await feel('Type in a skill, with checks and autosave', async () => {
      await page.locator('.cm-line', { hasText: 'description:' }).click();
      await page.keyboard.type(' and more words', { delay: 30 });
      await page.locator('[data-status=saved]').waitFor();
      await sleep(500);
    });
    await time('Search across files', () => find('hello from Python', '/skills/skill-0/hello.py:1'));
    for (const work of ['Start a Python script, the first time', 'Start it again']) {
      await time(work, async () => {
        await app.button('Run script').click();
        await page.locator('pre', { hasText: 'hello from Python' }).waitFor();
      });
    }

    await time('Open Compare', () =>
      app
        .button('Compare')
        .click()
        .then(() => page.locator('[type=range]').waitFor()),
    );
    await feel('Move its slider', () => page.locator('[type=range]').press('ArrowLeft'));
    await close();
    await page.getByRole('banner').getByText('Test workspace').click();
    await page.getByRole('menuitem', { name: 'Export…' }).click();
    await time('Export the workspace', () => download('Download'));
    await close();
    await page.locator('[title=Share]').click();
    await time('Download a replay', () => download('Download replay'));
    await close();

    await time('Open Tests', () =>
      page
        .locator('[title=Tests]')
        .click()
        .then(() => page.getByText('Save as test').waitFor()),
    );
    await close();
    await page.locator('[title=Present]').click();
    await time('Start a presentation', async () => {
      await page.locator('[role=menuitem]', { hasText: 'This thread' }).click();
      await app.button('Next step').waitFor();
    });
    await page.keyboard.press('End');
    await feel('Step through it', () => page.keyboard.press('ArrowLeft'));
    await close();

    const drip = await startDrip();
    await new Playground(page, drip).connect();
    await feel('Send, and stream a long reply', async () => {
      await app.field('Message').fill('Stream');
      await app.button('Send').click();
      await app.button('Stop').waitFor();
      await app.button('Send').waitFor();
    });

    const inspector = await page.context().newCDPSession(page);
    await inspector.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await inspector.send('Runtime.getHeapUsage');
    record('Heap after all this, with buffers (MB)', ms((usedSize + backingStorageSize) / 1e6));
    drip.close();
    api.close();
  });
}
