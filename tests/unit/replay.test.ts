import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Thread } from '../../src/agent/thread.ts';
import { captionOf } from '../../src/analysis/captions.ts';
import { compareStrategies } from '../../src/analysis/compare/compare.ts';
import { Scenes } from '../../src/analysis/playback/scene.ts';
import { deckOf } from '../../src/analysis/playback/steps.ts';
import { findOutdated } from '../../src/analysis/seen.ts';
import { viewOf } from '../../src/analysis/thread-view.ts';
import { rowsOf } from '../../src/ui/prompt/rows.ts';
import { openStore } from '../../src/workspace/open-store.ts';
import { parseReplay, readReplay } from '../../src/workspace/replay/read-replay.ts';
import { DATA_ID, DATA_SLOT } from '../../src/workspace/replay/replay.ts';
import { restoreReplay } from '../../src/workspace/replay/restore-replay.ts';
import { shareableEvents, writeReplay } from '../../src/workspace/replay/write-replay.ts';
import { KEY, startFakeApi } from '../support/fake-api.ts';
import { harness } from '../support/harness.ts';
import { playTurns, randomThread } from '../support/random-threads.ts';
import { read, workspaceOf } from '../support/workspaces.ts';

const pageWith = (data) =>
  `<!doctype html>\n<script type="application/json" id="${DATA_ID}">${data}</script>\n`;
const write = ({ thread, files }) =>
  writeReplay(
    pageWith(DATA_SLOT),
    { name: 'Shared', events: shareableEvents(thread.events), facts: {} },
    files,
  );

const HOSTILE = `</script><!-- <script>alert(1)</script> $& $' ${DATA_SLOT} \u2028 ünï 技能`;
const BINARY = new Uint8Array([0, 255, 254, 13, 10]);
const run = await harness(
  workspaceOf({
    skills: { alpha: 'search', beta: '' },
    tools: ['search'],
    files: { '/skills/alpha/data.bin': BINARY, '/skills/alpha/</script>.md': HOSTILE },
  }),
);
await run.send(HOSTILE, { call: [read('alpha')] }, { call: [['search', {}]] }, { say: HOSTILE });
await run.send(
  '/beta',
  { call: [['write_file', { file_path: '/scratch/a', content: 'a' }]] },
  { say: 'Done.' },
);
const html = await (await write(run)).text();
const store = await openStore();

function edited(change) {
  const replay = readReplay(html);
  change(replay);
  return JSON.stringify(replay).replaceAll('<', '\\u003c');
}
const without = (type) => (replay) =>
  replay.events.splice(
    replay.events.findIndex((event) => event.type === type),
    1,
  );

describe('writing', () => {
  test('no text can leave the element that holds the data', () => {
    expect(html.match(/</g)).toHaveLength(3);
    expect(readReplay(html).events).toEqual(run.thread.events);
  });

  test('any thread comes back as it was', async () => {
    const agent = fc.record({
      disclosure: fc.constantFrom('progressive', 'tool-list', 'eager'),
      refresh: fc.constantFrom('replace', 'append'),
    });
    await fc.assert(
      fc.asyncProperty(randomThread, agent, async (thread, settings) => {
        const random = await harness(thread.contents(settings));
        await playTurns(random, thread.turns);
        expect(readReplay(await (await write(random)).text()).events).toEqual(random.thread.events);
      }),
      { seed: 3, numRuns: 25 },
    );
  });

  test.each(['claude-sonnet-5-6', 'gpt-5.5'])(
    '%s: replies stay verbatim, and the endpoint stays out',
    async (model) => {
      const api = await startFakeApi();
      const live = await harness(workspaceOf({ agent: { model }, skills: { alpha: '' } }), api);
      await live.send('Go', { call: [read('alpha')] }, { say: 'Done.' });
      await live.send('Again', { fail: `No such path for ${KEY} in org-private`, status: 404 });
      api.close();
      const { host } = new URL(api.url);
      expect(JSON.stringify(live.thread.events)).toContain(host);

      const page = await (await write(live)).text();
      for (const secret of [KEY, host, 'org-private']) expect(page).not.toContain(secret);
      const isReply = ({ type }) => type === 'call-end';
      expect(readReplay(page).events.filter(isReply)).toEqual(live.events('call-end'));
    },
  );

  test('a turn that is still running is left out', () => {
    const { events } = run.thread;
    const firstTurn = events.findIndex(({ type }) => type === 'turn-end') + 1;
    expect(shareableEvents(events.slice(0, -2))).toEqual(events.slice(0, firstTurn));
  });
});

describe('importing', () => {
  test.each([
    ['as it was saved', html],
    ['with a byte order mark and CRLF', `\uFEFF${html.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\uFEFF${html}`, 'utf16le')],
  ])('a file %s makes a new workspace with the same bytes and prompts', async (_, contents) => {
    const before = await store.list();
    const { id } = await restoreReplay(store, new Blob([contents]));
    expect(await store.list()).toHaveLength(before.length + 1);

    const { files, threads, close } = await store.open(id);
    const contentsOf = async (source) => {
      const entries = [...source.entries.values()];
      const bytes = await source.readVersions(entries.map(({ version }) => version));
      return Object.fromEntries(entries.map(({ path }, index) => [path, [...bytes[index]]]));
    };
    expect(await contentsOf(files)).toEqual(await contentsOf(run.files));
    const thread = new Thread(await threads.load((await threads.list())[0].id));
    const textsOf = ({ calls }) => calls.at(-1).prompt.history.map(({ text }) => text);
    expect(textsOf(thread)).toEqual(textsOf(run.thread));
    expect(await findOutdated(thread, files)).toEqual([]);
    // The sender's versions must not reach bytes here, as Undo would restore them.
    const [revision] = thread.events.flatMap(({ output }) => output?.revisions ?? []);
    expect(revision).toEqual({ path: '/scratch/a', after: 'shared:' });
    close();
  });

  test.each([
    ['another page', '<html><p>Hello</p></html>', /not a Skillscope replay/],
    ['a cut download', html.slice(0, html.length / 2), /incomplete/],
    ['a newer format', pageWith('{"format":2}'), /newer Skillscope/],
    ['newer events', pageWith(edited((replay) => (replay.events[0].format = 99))), /newer Skillscope/],
    ['deep nesting', pageWith('['.repeat(100_000) + ']'.repeat(100_000)), /nested/],
    [
      'a wrong value',
      pageWith(edited((replay) => (replay.events[1].changes.model = 5))),
      /events\.1\.changes\.model/,
    ],
    ['no scan', pageWith(edited(without('scan'))), /first scan is missing/],
    ['no call', pageWith(edited(without('call-start'))), /Event \d+ \(call-end\) is out of place/],
    ['no result', pageWith(edited(without('tool-end'))), /has no result/],
    ['no end', pageWith(edited((replay) => replay.events.pop())), /middle of a turn/],
    ['a path that climbs', pageWith(edited((replay) => (replay.files[0].path = '/../x'))), /files\.0\.path/],
    ['bad bytes', pageWith(edited((replay) => (replay.files[0].base64 = '!'))), /agent\.yaml cannot be read/],
    [
      'a file in a file',
      pageWith(edited((replay) => (replay.files[1].path = '/agent.yaml/x'))),
      /agent\.yaml/,
    ],
  ])('%s is refused with the reason, and stores nothing', async (_, contents, reason) => {
    const before = await store.list();
    await expect(restoreReplay(store, new Blob([contents]))).rejects.toThrow(reason);
    expect(await store.list()).toEqual(before);
  });

  test('whatever is done to the events, the file is refused or every view of it can be drawn', () => {
    const position = fc.nat(run.thread.events.length - 1);
    const value = fc.constantFrom(undefined, null, '', 'other', 0, 7, -1, true, [], {});
    const change = fc.oneof(
      position.map((at) => (events) => events.splice(at, 1)),
      fc.tuple(position, position).map(
        ([from, to]) =>
          (events) =>
            events.splice(to, 0, ...events.slice(from, from + 1)),
      ),
      fc
        .tuple(position, fc.array(fc.nat(), { minLength: 1, maxLength: 5 }), value)
        .map(([at, keys, put]) => (events) => {
          let [holder, key] = [events, at];
          for (const pick of keys) {
            const inner = holder[key];
            if (typeof inner !== 'object' || !inner || Object.keys(inner).length === 0) break;
            [holder, key] = [inner, Object.keys(inner)[pick % Object.keys(inner).length]];
          }
          holder[key] = structuredClone(put);
        }),
    );
    let accepted = 0;
    fc.assert(
      fc.property(fc.array(change, { minLength: 1, maxLength: 2 }), (changes) => {
        const json = edited(({ events }) => changes.forEach((apply) => apply(events)));
        let events;
        try {
          ({ events } = parseReplay(json));
        } catch (error) {
          return void expect(error.message).toMatch(/^This replay (is damaged|was saved by a newer)/);
        }
        accepted++;
        const view = viewOf(new Thread(events));
        events.forEach((_, index) => captionOf(view, index));
        for (const { prompt } of view.calls) rowsOf(prompt, undefined);
        const deck = deckOf(new Scenes(view));
        for (let index = 0; index < deck.length; index++) deck.at(index);
        compareStrategies(view).project(10);
      }),
      { seed: 11, numRuns: 1500 },
    );
    expect(accepted).toBeGreaterThan(100);
  });
});
