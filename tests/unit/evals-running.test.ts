import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { layersOf } from '../../src/agent/layers.ts';
import { priceOf } from '../../src/analysis/cache.ts';
import { estimateTrials } from '../../src/evals/estimate.ts';
import { isCollision, matricesOf } from '../../src/evals/matrix.ts';
import { formatTally, rateOf } from '../../src/evals/results.ts';
import { deleteRun, listRuns, loadRun, loadThread, resultsOf } from '../../src/evals/run-store.ts';
import { allTrials, resumeRun } from '../../src/evals/runner.ts';
import { SAMPLE_FILES } from '../../src/lessons/sample/sample.ts';
import { DEFAULT_FACTS, setupOf } from '../../src/models/facts.ts';
import { offlineModel } from '../../src/models/offline/model.ts';
import { SnapshotReader } from '../../src/runtime/snapshot.ts';
import {
  ALPHA_QUERIES,
  failWith,
  pretendModel,
  queriesFile,
  storedWorkspace,
  twoSkills,
} from '../support/evals.ts';
import { read, skillFile } from '../support/workspaces.ts';

const withQueries = (queries, agent?) => twoSkills({ [ALPHA_QUERIES]: queriesFile(queries) }, agent);
const numbered = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`query ${at}`, true]));
const readsAlpha = () => ({ call: [read('alpha')] });
const statuses = (run) => resultsOf(run).map(({ status }) => status);
const FACTS = DEFAULT_FACTS('claude-sonnet-5-6');

test('the sample ships tasks and trigger tests that pass offline, and its eval is not graded', async () => {
  const run = await (await storedWorkspace(SAMPLE_FILES)).run(offlineModel(setupOf(FACTS)));
  expect(run.problems).toEqual([]);
  expect(new Set(run.results.map(({ test, status }) => `${test.kind} ${status}`))).toEqual(
    new Set(['task passed', 'query passed', 'eval ungraded']),
  );
  expect(formatTally(run.info.tally)).toBe('9 of 9 passed');
});

describe('trigger tests', () => {
  test('a late read counts, and nothing is called after it', async () => {
    const model = pretendModel(({ step }) => ({ call: [step < 2 ? read('beta') : read('alpha')] }));
    const run = await (await withQueries({ late: true })).run(model);
    expect(rateOf(run.results[0], 'alpha')).toEqual({ triggered: 3, answered: 3, errors: 0 });
    expect(model.asked).toHaveLength(9);
  });

  test('a read past the allowed calls, or one that fails, is a miss', async () => {
    const model = pretendModel(({ message, step }) => ({
      call: [message === 'late' ? (step < 3 ? ['ls', { path: '/' }] : read('alpha')) : read('alpha/nowhere')],
    }));
    const run = await (await withQueries({ late: true, failing: true })).run(model);
    expect(run.results.map((result) => rateOf(result, 'alpha'))).toEqual(
      Array(2).fill({ triggered: 0, answered: 3, errors: 0 }),
    );
  });

  test.each([
    ['hit hit miss', true, 'passed'],
    ['hit miss miss', true, 'failed'],
    ['hit miss miss', false, 'passed'],
    ['hit miss', true, 'failed'],
    ['hit miss', false, 'failed'],
    ['hit error error', true, 'passed'],
    ['hit miss error', true, 'error'],
    ['error error error', false, 'error'],
    ['refused refused refused', false, 'error'],
  ])('%s, with should_trigger %s, is %s', async (script, should, status) => {
    const turns = script.split(' ');
    const sampling = { repeats: turns.length, queryCalls: 1 };
    const replies = {
      hit: readsAlpha,
      miss() {},
      error: () => failWith('request'),
      refused: () => ({ stop: 'refused' }),
    };
    const model = pretendModel(() => replies[turns.shift()]());
    expect(statuses(await (await withQueries({ query: should })).run(model, { sampling }))).toEqual([status]);
  });

  test('the matrix names the skill that took a query meant for another', async () => {
    const model = pretendModel(({ message, step }) =>
      step || message === 'none' ? undefined : { call: [read('beta')] },
    );
    const run = await (await withQueries({ stolen: true, theirs: false, none: false })).run(model);
    const [{ rivals, rows }] = matricesOf(run.results);
    expect(rivals).toEqual(['beta']);
    expect(rows.map((row) => [row.taken.get('beta'), row.untaken, isCollision(row, 'beta')])).toEqual([
      [3, 0, true],
      [3, 0, false],
      [undefined, 3, false],
    ]);
  });

  test('an eager workspace is still asked to choose from descriptions', async () => {
    const model = pretendModel(readsAlpha);
    await (await withQueries({ query: true }, { disclosure: 'eager' })).run(model);
    expect(model.asked[0].text).toContain('DESC_beta');
    expect(model.asked[0].text).not.toContain('BODY_');
  });
});

describe('scheduling', () => {
  test('the first trial goes alone, and the rest up to the limit', async () => {
    const model = pretendModel(readsAlpha);
    await (await withQueries(numbered(10))).run(model, { concurrency: 4 });
    const inFlight = model.asked.map((request) => request.inFlight);
    expect(inFlight.slice(0, 2)).toEqual([1, 1]);
    expect(Math.max(...inFlight)).toBe(4);
  });

  test('a rate limit is waited out, and is neither an error nor a miss', async () => {
    let refusals = 4;
    const waits = [];
    const model = pretendModel(() => (refusals-- > 0 ? failWith('rate-limit') : readsAlpha()));
    const workspace = await withQueries(numbered(1));
    const run = await workspace.run(model, {
      firstWaitMs: 10,
      onChange: (_, waiting) => waits.push(waiting),
    });
    expect(rateOf(run.results[0], 'alpha')).toEqual({ triggered: 3, answered: 3, errors: 0 });
    expect(run.info.spending.calls).toBe(3);
    expect(waits).toContain(true);
  });

  test.each([
    ['key', 1],
    ['network', 1],
    ['rate-limit', 7],
  ])('a lasting %s failure halts the run instead of failing every test', async (kind, calls) => {
    const model = pretendModel(() => failWith(kind, 'The cause.'));
    const run = await (await withQueries(numbered(5))).run(model);
    expect(model.asked).toHaveLength(calls);
    expect(run.info).toMatchObject({ halted: 'The cause.', tally: { pending: 5, error: 0 } });
  });

  test('a person playing the model is refused', async () => {
    const workspace = await withQueries(numbered(1));
    await expect(workspace.run({ ...pretendModel(readsAlpha), source: 'human' })).rejects.toThrow(
      'by itself',
    );
  });

  test('a stopped run goes on from storage, on the files that it began with', async () => {
    const workspace = await withQueries(numbered(6));
    const stop = new AbortController();
    const first = pretendModel(() => (first.asked.length === 5 && stop.abort(), readsAlpha()));
    const stopped = await workspace.run(first, { signal: stop.signal, concurrency: 1 });
    expect(stopped.outcomes.size).toBe(4);

    await workspace.write({ '/skills/alpha/SKILL.md': skillFile('alpha', { description: 'EDITED' }) });
    const stored = await loadRun(workspace.records, stopped.info.id);
    const other = pretendModel(readsAlpha, 'claude-opus-5-6');
    await expect(resumeRun(workspace, stored, { model: other })).rejects.toThrow('claude-sonnet-5-6');
    const second = pretendModel(readsAlpha);
    const run = await resumeRun(workspace, stored, { model: second });
    expect(second.asked).toHaveLength(14);
    expect(second.asked.some(({ text }) => text.includes('EDITED'))).toBe(false);
    expect(run.info).toMatchObject({ halted: undefined, tally: { passed: 6 }, spending: { calls: 19 } });
  });
});

describe('the cap', () => {
  test('holds however many calls are in flight and whatever they come to', async () => {
    const workspace = await withQueries(numbered(20));
    const shares = fc.infiniteStream(fc.double({ min: 0.3, max: 1, noNaN: true }));
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 0, max: 70 }),
        fc.integer({ min: 1, max: 16 }),
        shares,
        async (cents, concurrency, share) => {
          let billed = 0;
          const model = pretendModel(({ text, prompt }) => {
            const part = share.next().value;
            const usage = {
              uncached: 0,
              cacheRead: 0,
              cacheWrite: text.length * part,
              output: prompt.model.maxTokens * part,
            };
            billed += priceOf(usage, FACTS);
            return part > 0.9 && part < 0.99 ? failWith('cut') : { ...readsAlpha(), usage };
          });
          const { info } = await workspace.run(model, {
            concurrency,
            cap: { dollars: cents / 100, calls: 1 },
          });
          expect(billed).toBeLessThanOrEqual(cents / 100);
          expect(info.spending.dollars + info.spending.unsure).toBeGreaterThanOrEqual(billed - 1e-9);
          expect(info.spending.dollars + info.spending.unsure).toBeGreaterThan(cents / 100 - 0.06);
          expect(info.halted).toContain('spending cap');
        },
      ),
      { seed: 6, numRuns: 15 },
    );
  });

  test('counts calls when the price is unknown, and covers a resumed run too', async () => {
    const workspace = await withQueries(numbered(10));
    const model = pretendModel(readsAlpha, 'home-made');
    const run = await workspace.run(model, { cap: { dollars: 0, calls: 8 } });
    expect([model.asked.length, run.info.halted]).toEqual([8, 'Stopped at the cap of 8 calls.']);
    await resumeRun(workspace, run, { model, cap: { dollars: 0, calls: 10 } });
    expect(model.asked).toHaveLength(10);
  });

  test('the estimate counts the calls, and has no price for an unknown model', async () => {
    const workspace = await withQueries(numbered(10));
    const run = await workspace.run(pretendModel(readsAlpha));
    const snapshot = await new SnapshotReader(workspace.files).read();
    const estimate = (facts) => estimateTrials(allTrials(run), snapshot, facts, run.info);
    expect(estimate(FACTS)).toMatchObject({ calls: run.info.spending.calls, mostCalls: 90 });
    expect(estimate(FACTS).dollars).toBeGreaterThan(0);
    expect(estimate(DEFAULT_FACTS('home-made')).dollars).toBeUndefined();
  });
});

describe('storage', () => {
  test('every trial is rebuilt exactly, from one stored copy of the catalog', async () => {
    const workspace = await withQueries(numbered(8));
    const model = pretendModel(readsAlpha);
    const run = await workspace.run(model, { concurrency: 1 });
    for (const [index, { key }] of allTrials(run).entries()) {
      const thread = await loadThread(workspace.records, run.info.id, key);
      expect(layersOf(thread.calls[0].prompt)).toEqual(layersOf(model.asked[index].prompt));
    }
    expect(JSON.stringify(await workspace.records.list('')).match(/DESC_beta/g)).toHaveLength(1);
    await deleteRun(workspace.records, run.info.id);
    expect(await workspace.records.list('')).toEqual([]);
  });

  test('when results cannot be saved, nothing is spent and the cause is named', async () => {
    const workspace = await withQueries(numbered(3));
    workspace.records.put = () => Promise.reject(new Error('Storage is full.'));
    const model = pretendModel(readsAlpha);
    await expect(workspace.run(model)).rejects.toThrow('could not be saved. Storage is full.');
    expect(model.asked).toEqual([]);
  });

  test('results from a newer format are refused, not misread', async () => {
    const { records } = await withQueries({});
    await records.put([['tests/info/next', { format: 2, value: {} }]]);
    await expect(listRuns(records)).rejects.toThrow('newer Skillscope');
  });
});
