import { expect, test } from 'vitest';
import { Thread } from '../../src/agent/thread.ts';
import { compareStrategies, costRatio, outcomeOf } from '../../src/analysis/compare/compare.ts';
import { countLayers } from '../../src/analysis/exact-counts.ts';
import { totalCost } from '../../src/analysis/ledger.ts';
import { viewOf } from '../../src/analysis/thread-view.ts';
import { SAMPLE_FILES } from '../../src/lessons/sample/sample.ts';
import { factsLookup } from '../../src/models/facts.ts';
import { startFakeApi } from '../support/fake-api.ts';
import { harness } from '../support/harness.ts';
import { read, skillFile, workspaceOf } from '../support/workspaces.ts';

const DONE = { say: 'Done.' };
const causes = ({ calls }) => calls.map(({ cacheBreak }) => cacheBreak?.cause);

async function eventfulThread(api?) {
  const body = 'A long line of instructions.\n'.repeat(300);
  const files = { '/skills/calls/SKILL.md': skillFile('calls', { tools: 'search', body }) };
  const run = await harness(workspaceOf({ agent: { instructions: body }, tools: ['search'], files }), api);
  await run.send('One', { call: [read('calls')] }, { call: Array(30).fill(['search', {}]) }, DONE);
  await run.write({ '/skills/new/SKILL.md': skillFile('new') });
  await run.refresh();
  await run.send('Two', DONE);
  run.choose({ model: 'claude-sonnet-4-6' });
  await run.send('Three', DONE);
  await run.write({ '/tools/search.yaml': 'description: Changed.\nresult: x' });
  await run.send('Four', DONE);
  return run;
}

test('the prediction names each break, and agrees with a cache that works on the bytes sent', async () => {
  const api = await startFakeApi();
  const [live, simulated] = [
    viewOf((await eventfulThread(api).finally(api.close)).thread),
    viewOf((await eventfulThread()).thread),
  ];
  expect(causes(simulated)).toEqual([undefined, undefined, undefined, 'catalog', 'model', 'tools']);
  expect(live.calls.map(({ basis }) => basis)).toEqual(Array(6).fill('reported'));
  for (const { calls } of [live, simulated]) {
    const reused = calls.map(({ usage }, index) => usage.cacheRead === calls[index - 1]?.total);
    expect(reused).toEqual([false, true, true, false, false, false]);
  }
  for (const { sizes, total } of live.calls)
    expect(Math.abs(Object.values(sizes).reduce((a, b) => a + b) - total)).toBeLessThan(4);
  expect(live.calls[3].reply.droppedThinking).toBe(3);
});

test('a pause lets the cache expire, and a short prompt is never cached', async () => {
  const run = await harness(SAMPLE_FILES);
  let now = 0;
  run.thread = new Thread([], () => now);
  for (const minutes of [0, 4, 8, 14]) {
    now = minutes * 60_000;
    await run.send('Hello', DONE);
  }
  run.choose({ model: 'claude-haiku-4-5' });
  await run.send('Hello', DONE);
  const view = viewOf(run.thread);
  expect(causes(view)).toEqual([undefined, undefined, undefined, 'expired', 'short']);
  expect(view.calls[4].usage).toMatchObject({ cacheRead: 0, cacheWrite: 0, uncached: view.calls[4].total });
});

test('money follows reported usage, the API’s diagnosis wins, and an unknown price stays unknown', async () => {
  const api = await startFakeApi();
  const run = await harness(SAMPLE_FILES, api);
  const usage = {
    input_tokens: 100,
    cache_read_input_tokens: 10_000,
    cache_creation_input_tokens: 1000,
    output_tokens: 200,
  };
  await run.send('Hello', {
    ...DONE,
    extra: { usage, diagnostics: { cache_miss_reason: { type: 'messages_changed' } } },
  });
  expect(viewOf(run.thread).calls[0]).toMatchObject({
    cost: (100 * 2 + 10_000 * 0.1 + 1000 * 2.5 + 200 * 10) / 1e6,
    cacheBreak: { cause: 'messages', basis: 'reported' },
  });
  run.choose({ model: 'house-model' });
  await run.send('Hello', DONE);
  api.close();
  expect(totalCost(viewOf(run.thread).calls)).toBeUndefined();
  const free = factsLookup({
    'house-model': { prices: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } },
  });
  expect(totalCost(viewOf(run.thread, free).calls)).toBe(0.0057);
});

test('exact counts come from the endpoint, one for each layer', async () => {
  const api = await startFakeApi();
  const run = await harness(SAMPLE_FILES, api);
  await run.send('Hello', { call: [read('call-transcripts')] }, DONE);
  const { model } = await run.host.loadAgent();
  const counts = await countLayers(run.thread.calls[1].prompt, model.countTokens).finally(api.close);
  expect(api.faults).toEqual([]);
  expect(counts.size).toBe(16);
  for (const [{ text }, tokens] of counts) expect(Math.abs(tokens - text.length / 4)).toBeLessThan(20);
});

/** The same conversation, really run under a strategy. */
async function runAs(strategy, files = SAMPLE_FILES) {
  const disclosure = { eager: 'eager', 'tool-list': 'tool-list' }[strategy] ?? 'progressive';
  const run = await harness({
    ...files,
    '/agent.yaml': `${files['/agent.yaml']}disclosure: ${disclosure}\n`,
  });
  const turn = (skill, text, ...steps) =>
    strategy === 'pinned'
      ? run.send(`/${skill} ${text}`, ...steps)
      : run.send(text, ...(strategy === 'eager' ? [] : [{ call: [read(skill)] }]), ...steps);
  const customer = 'Ottercrumb';
  await turn(
    'call-transcripts',
    'What did they say?',
    { call: [['search_calls', { customer }]] },
    { call: [['get_transcript', { call_id: 'call-41' }]] },
    DONE,
  );
  await turn('meeting-prep', 'Brief me.', { call: [['list_meetings', { customer }]] }, DONE);
  await run.send('Thanks.', DONE);
  return viewOf(run.thread);
}

function expectClose(projected, real) {
  expect(projected.calls).toBe(real.calls);
  for (const key of ['context', 'billed', 'cost'])
    expect(Math.abs(projected[key] / real[key] - 1), key).toBeLessThan(0.06);
}

const STRATEGIES = ['eager', 'tool-list', 'inline', 'pinned'];

test.each(STRATEGIES)(
  'a thread run as %s projects to within 6%% of every strategy’s real run',
  async (origin) => {
    const projection = compareStrategies(await runAs(origin)).project(4);
    for (const strategy of STRATEGIES) {
      const real = await runAs(strategy);
      expectClose(projection[strategy], outcomeOf(real.calls, real));
    }
  },
);

test('the slider’s projection holds against a real library of 100 skills', async () => {
  const copies = Array.from({ length: 24 }, (_, copy) => String.fromCharCode(97 + copy)).flatMap((letter) =>
    Object.entries(SAMPLE_FILES)
      .filter(([path]) => /SKILL\.md$|^\/tools\/(?!update)/.test(path))
      .map(([path, text]) => [
        path.replace(/\/SKILL|\.yaml/, `${letter}$&`),
        text
          .replace(/^name: .*/m, `$&${letter}`)
          .replace(
            /(?<=include_tools:.*)\w+/g,
            (name) => `${name === 'crm' ? 'get_account' : name}${letter}`,
          ),
      ]),
  );
  const projection = compareStrategies(await runAs('inline')).project(100);
  for (const strategy of STRATEGIES) {
    const real = await runAs(strategy, { ...SAMPLE_FILES, ...Object.fromEntries(copies) });
    expect(real.state.catalog.size).toBe(100);
    expectClose(projection[strategy], outcomeOf(real.calls, real));
  }
});

test('progressive disclosure is shown to cost more where it does', async () => {
  const comparison = compareStrategies(await runAs('inline'));
  expect(costRatio(comparison.project(4, true), 'inline')).toBeGreaterThan(1);
  expect(costRatio(comparison.project(100, true), 'inline')).toBeLessThan(1);
});
