// The built page beside deepagents: the same files, the same fake API, one run.
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { startFakeApi } from '../support/fake-api.ts';
import { expect, test } from '../support/fixtures.ts';
import { startPeer } from '../support/peer.ts';
import { Playground } from '../support/playground.ts';
import { read } from '../support/workspaces.ts';
import { benchSkill, library, prose } from './inputs.ts';
import { median, printTable, QuietPlayground, repeat, sendQuietly } from './measure.ts';

const ROUNDS = 7;
const DONE = { say: 'Done.' };
const STORES = ['state', 'disk'];
const rows = [];

/** `theirs` has a figure for each way of running deepagents. */
const report = (work: string, ours: number, theirs: number[]) =>
  rows.push([work, ours, ...theirs.flatMap((figure) => [figure, `${(figure / ours).toFixed(1)}×`])]);

test.afterAll(() =>
  printTable(
    [
      'Work',
      'Skillscope',
      'deepagents, checkpointed',
      'Ratio',
      'deepagents, files on disk and no saving',
      'Ratio',
    ],
    rows,
  ),
);

async function eachPeer<Result>(
  api,
  contents,
  measure: (start: () => ReturnType<typeof startPeer>) => Promise<Result>,
) {
  const results: Result[] = [];
  for (const store of STORES) {
    const peers = [];
    results.push(await measure(() => peers[peers.push(startPeer(api, contents, { store })) - 1]));
    for (const peer of peers) peer.close();
  }
  return results;
}

async function connect(page, api, contents) {
  const app = new Playground(page, api);
  await app.connect();
  await app.openWorkspace(contents);
  return new QuietPlayground(page, api);
}

/** The agent makes the edit, as that is the same act on both sides. */
const edit = (index: number, edition: number) => ({
  call: [
    ['write_file', { file_path: `/skills/skill-${index}/SKILL.md`, content: benchSkill(index, edition) }],
  ],
});

test('from a message to its request, with 1,000 skills', async ({ app: { page } }) => {
  const api = await startFakeApi({ thinking: false, strict: false });
  const contents = library(1000);
  const app = await connect(page, api, contents);
  const arrival = () => performance.timeOrigin + api.calls.at(-1).arrived;

  async function oursAfter(...buttons: string[]) {
    api.replies.push(DONE);
    await app.field('Message').fill('Hello');
    await page.waitForTimeout(300);
    const handles = await Promise.all(buttons.map((name) => app.button(name).elementHandle()));
    const start = await page.evaluate((elements) => {
      const now = performance.timeOrigin + performance.now();
      for (const element of elements) element.click();
      return now;
    }, handles);
    await expect.poll(() => api.replies.length).toBe(0);
    await expect(app.button('Send')).toBeVisible();
    return arrival() - start;
  }
  async function theirs(peer) {
    const start = performance.timeOrigin + performance.now();
    await peer.send('Hello', DONE);
    return arrival() - start;
  }

  const opening = [];
  const first = await repeat(ROUNDS, async () => {
    await app.button('New thread').click();
    await page.reload();
    await page.waitForFunction(
      () => document.querySelector('textarea') && (window.opened ??= performance.now()),
    );
    opening.push(await page.evaluate(() => window.opened));
    return oursAfter('Send');
  });
  const later = await repeat(ROUNDS, () => oursAfter('Send'));
  const refresh = await repeat(ROUNDS, async (round) => {
    await app.send('Edit', edit(round, 1), DONE);
    return oursAfter('Refresh skills', 'Send');
  });

  const peers = await eachPeer(api, contents, async (start) => {
    let peer;
    return [
      await repeat(ROUNDS, () => theirs((peer = start()))),
      await repeat(ROUNDS, () => theirs(peer)),
      await repeat(ROUNDS, (round) => {
        peer.write({ [`/skills/skill-${round}/SKILL.md`]: benchSkill(round, 1) });
        peer.refresh();
        return theirs(peer);
      }),
    ];
  });
  const column = (index) => peers.map((figures) => figures[index]);
  report('First message to first request (ms)', first, column(0));
  report(
    'The same, plus loading the page, which is when it parses the files (ms)',
    first + median(opening),
    column(0),
  );
  report('A later message to its request (ms)', later, column(1));
  report('Refresh after one edit, to the next request (ms)', refresh, column(2));
  api.close();
});

test('from a reply to the next request, over 200 calls', async ({ app: { page } }) => {
  const api = await startFakeApi({ thinking: false, strict: false });
  const contents = library(3);
  const turn = (index) => [
    { call: [read(`skill-${index % 3}`)] },
    ...Array(38).fill({ call: [[`tool_${index % 3}`, { query: 'x' }]] }),
    DONE,
  ];
  const gaps = (calls) =>
    median(
      calls
        .slice(1)
        .flatMap((call, index) => (calls[index].reply.call ? [call.arrived - calls[index].answered] : [])),
    );

  async function plainFetches({ url, requests }) {
    for (const { raw, headers } of requests)
      await (await fetch(`${url}/v1/messages`, { method: 'POST', headers, body: raw })).text();
  }
  async function overhead(runner, runPlain) {
    for (let index = 0; index < 5; index++) await runner.send('Go', ...turn(index));
    const calls = api.calls.splice(0);
    api.replies.push(...calls.map(({ reply }) => reply));
    const requests = calls.map(({ raw, headers: { authorization } }) => ({
      raw,
      headers: { authorization, 'content-type': 'application/json' },
    }));
    await runPlain({ url: api.url, requests });
    const { tools, system } = calls[0].body;
    return {
      gap: gaps(calls),
      extra: gaps(calls) - gaps(api.calls.splice(0)),
      head: JSON.stringify([tools, system]).length / 1000,
    };
  }

  // The sides take turns, as the machine's own noise is of the same few milliseconds.
  const app = await connect(page, api, contents);
  const rounds = [];
  for (let round = 0; round < 5; round++) {
    await app.button('New thread').click();
    const ours = await overhead({ send: (...turn) => sendQuietly(app, ...turn) }, (input) =>
      page.evaluate(plainFetches, input),
    );
    rounds.push([ours, ...(await eachPeer(api, contents, (start) => overhead(start(), plainFetches)))]);
  }
  for (const [key, work] of [
    ['gap', 'One reply to the next request (ms)'],
    ['extra', 'The same, less a plain fetch of the same body (ms)'],
    ['head', 'Tools and system prompt, three skills (kB)'],
  ]) {
    const [ours, ...theirs] = rounds[0].map((_, side) => median(rounds.map((sides) => sides[side][key])));
    report(work, ours, theirs);
  }
  api.close();
});

test('billed input over 20 turns with three refreshes', async ({ app: { page } }) => {
  async function billed(api, runner, refresh) {
    for (let turn = 1; turn <= 20; turn++) {
      const skill = turn % 5;
      const steps = [
        ...(turn <= 5 ? [{ call: [read(`skill-${skill}`)] }] : []),
        { call: [[`tool_${skill}`, { query: 'x' }]] },
      ];
      await runner.send(prose(1, turn), ...steps, { say: prose(6, turn) });
      if (turn % 5 === 0 && turn < 20) await refresh(5 + turn / 5);
    }
    expect(api.faults).toEqual([]);
    api.close();
    // claude-sonnet-5-6 reads the cache at 0.05 of its input price, and writes it at 1.25.
    return (
      api.calls.reduce(
        (sum, { usage }) =>
          sum +
          usage.input_tokens +
          usage.cache_read_input_tokens * 0.05 +
          usage.cache_creation_input_tokens * 1.25,
        0,
      ) / 1000
    );
  }
  const file = (index) => ({
    name: 'SKILL.md',
    mimeType: 'text/markdown',
    buffer: Buffer.from(benchSkill(index, 1)),
  });

  const peerApi = await startFakeApi({ thinking: false });
  const peer = startPeer(peerApi, library(20), {});
  const theirs = await billed(peerApi, peer, (index) => {
    peer.write({ [`/skills/skill-${index}/SKILL.md`]: benchSkill(index, 1) });
    peer.refresh();
  }).finally(peer.close);

  for (const refresh of ['append', 'replace']) {
    const api = await startFakeApi({ thinking: false });
    const app = new Playground(page, api);
    await app.connect();
    await app.openWorkspace(library(20, { refresh, name: `With ${refresh}` }), `With ${refresh}`);
    const ours = await billed(api, app, async (index) => {
      await app.field('Import files').setInputFiles(file(index));
      await app.button('Add skills').click();
      await expect(page.getByText('1 skill changed')).toBeVisible();
      await app.button('Refresh skills').click();
    });
    report(`Billed input, 20 turns and 3 refreshes, \`refresh: ${refresh}\` (thousand tokens)`, ours, [
      theirs,
      theirs,
    ]);
  }
});

test('script before the first screen', async ({ browser, site }) => {
  const kilobytes = (scripts) => scripts.reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000;
  const page = await browser.newPage({ serviceWorkers: 'block' });
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.body?.textContent.includes('Paying for idle vans')) window.shown ??= performance.now();
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(site);
  await page.waitForFunction(() => window.shown);
  const urls = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name, responseEnd }) => name.endsWith('.js') && responseEnd < window.shown)
      .map(({ name }) => name),
  );
  const ours = kilobytes(await Promise.all(urls.map(async (url) => (await fetch(url)).text())));

  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, rolldownOptions: { input: 'tests/bench/peer-page.ts' } },
  });
  const theirs = kilobytes(output.filter(({ isEntry }) => isEntry).map(({ code }) => code));
  report('Gzipped script up to the finished example on a first visit (kB)', ours, [theirs, theirs]);
});
