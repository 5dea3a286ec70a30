import { expect, test } from 'vitest';
import { CacheModel, priceOf } from '../../src/analysis/cache.ts';
import { DEFAULT_FACTS, factsLookup, setupOf } from '../../src/models/facts.ts';

const request = (system, total) => [
  { key: 'tools', tokens: 1100 },
  { key: `tools ${system}`, tokens: 2000 },
  { key: `tools ${system} messages`, tokens: total },
];

function second(model, breakpoints, minutesLater = 1) {
  const cache = new CacheModel();
  cache.remember(DEFAULT_FACTS(model), request('a', 3000), 0);
  const usage = cache.predict(DEFAULT_FACTS(model), breakpoints, minutesLater * 60_000);
  return [usage.cacheRead, usage.cacheWrite, usage.uncached];
}

test.each([
  ['claude-sonnet-5-6', [3000, 500, 0], [1100, 2400, 0], [0, 3500, 0]],
  ['gpt-6.1-sol', [3000, 500, 0], [0, 3500, 0], [3000, 500, 0]],
  ['gpt-5', [2944, 0, 556], [1024, 0, 2476], [0, 0, 3500]],
])('%s: read, written and uncached tokens follow its rules', (model, grown, newSystem, after20Minutes) => {
  expect(second(model, request('a', 3500))).toEqual(grown);
  expect(second(model, request('b', 3500))).toEqual(newSystem);
  expect(second(model, request('a', 3500), 20)).toEqual(after20Minutes);
});

test('a long prompt raises the prices of input and output apart, and an unknown model has none', () => {
  const usage = (uncached) => ({ uncached, cacheRead: 0, cacheWrite: 0, output: 10_000 });
  expect(priceOf(usage(200_000), DEFAULT_FACTS('gpt-6.1-sol'))).toBeCloseTo(0.4 + 0.1);
  expect(priceOf(usage(300_000), DEFAULT_FACTS('gpt-6.1-sol'))).toBeCloseTo(1.2 + 0.15);
  expect(priceOf(usage(1000), DEFAULT_FACTS('gpt-future'))).toBeUndefined();
});

test('a dated id has its model’s facts, and any other id can be sent to OpenAI', () => {
  expect(DEFAULT_FACTS('gpt-5-2025-08-07')).toMatchObject({ known: true, provider: 'openai' });
  const facts = factsLookup({ 'local-7b': { provider: 'openai', toolChanges: 'add-and-remove' } });
  expect(setupOf(facts('local-7b'))).toMatchObject({
    provider: 'openai',
    caching: 'automatic',
    toolChanges: 'add',
  });
});
