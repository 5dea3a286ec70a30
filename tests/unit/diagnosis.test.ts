import { expect, test } from 'vitest';
import { markLines } from '../../src/analysis/coverage.ts';
import { diagnose } from '../../src/analysis/diagnosis.ts';
import { findOutdated } from '../../src/analysis/seen.ts';
import { viewOf } from '../../src/analysis/thread-view.ts';
import { turnsOf } from '../../src/analysis/turns.ts';
import { harness } from '../support/harness.ts';
import { read, skillFile, workspaceOf } from '../support/workspaces.ts';

const PATH = '/skills/calls/SKILL.md';
const DONE = { say: 'Done.' };
const READS = [{ call: [read('calls')] }, DONE];
const GOOD = skillFile('calls', { tools: 'search', body: 'one\ntwo\nthree' });
const start = (files = {}, agent = {}) =>
  harness(workspaceOf({ agent, tools: ['search'], files: { [PATH]: GOOD, ...files } }));

async function stageOf(run, path = PATH, turn = 0) {
  const view = viewOf(run.thread);
  const { candidates } = (await run.reader.read()).scan;
  return diagnose(
    view,
    turnsOf(view.events)[turn],
    path,
    candidates.find((candidate) => candidate.path === path),
  )?.stage;
}

test.each([
  { stage: undefined },
  { stage: 'found', agent: { sources: ['/other/'] } },
  { stage: 'parsed', files: { [PATH]: 'No frontmatter' } },
  { stage: 'listed', files: { '/team/calls/SKILL.md': GOOD }, agent: { sources: ['/skills/', '/team/'] } },
  {
    stage: 'listed',
    files: { [PATH]: GOOD.replace('metadata', 'disable-model-invocation: true\nmetadata') },
    replies: [DONE],
  },
  { stage: 'current', later: { [PATH]: skillFile('calls', { description: 'Reworded' }) } },
  { stage: 'current', files: { [PATH]: 'No frontmatter' }, later: { [PATH]: GOOD } },
  { stage: 'chosen', replies: [DONE] },
  { stage: 'fully read', replies: [{ call: [['read_file', { file_path: PATH, limit: 9 }]] }, DONE] },
  { stage: 'tools resolved', files: { [PATH]: skillFile('calls', { tools: 'search serach' }) } },
  { stage: 'allowed by the role', agent: { roles: { rep: { deny: ['search'] } }, role: 'rep' } },
  { stage: 'disclosed', replies: READS.slice(0, 1) },
])('the walk stops at $stage', async ({ stage, files, agent, replies = READS, later = {} }) => {
  const run = await start(files, agent);
  await run.send('Go', ...replies);
  await run.write(later);
  expect(await stageOf(run)).toBe(stage);
});

test('each turn is judged by what had happened by its end', async () => {
  const run = await start();
  await run.send('Hello', DONE);
  await run.send('/calls', DONE);
  expect([await stageOf(run, PATH, 0), await stageOf(run, PATH, 1)]).toEqual(['chosen', undefined]);
});

const marksOf = (run, text) =>
  markLines(viewOf(run.thread), PATH, text)
    .map((mark) => mark[0])
    .join('');

test('lines are marked as in the catalog, unopened, read, beyond the limit or edited', async () => {
  const run = await start();
  await run.send('Hello', DONE);
  expect(marksOf(run, GOOD)).toBe('uccuuuuuuuuu');
  await run.send('Go', { call: [['read_file', { file_path: PATH, limit: 10 }]] }, DONE);
  expect(marksOf(run, GOOD)).toBe('rccrrrrrrrbb');
  await run.send('Go', { call: [['read_file', { file_path: PATH, offset: 10 }]] }, DONE);
  expect(marksOf(run, GOOD.replace('two', '2\n2').replace('Use for', 'For'))).toBe('rcerrrrrrreer');
});

test('a pin covers the body alone', async () => {
  const run = await start();
  await run.send('/calls', DONE);
  expect(marksOf(run, GOOD)).toBe('uccuuurrrrrr');
});

test.each(['Go', '/calls'])(
  'instructions loaded by %s are outdated only while the file says something else',
  async (message) => {
    const run = await start();
    await run.send(message, ...(message === 'Go' ? READS : [DONE]));
    await run.write({ [PATH]: `${GOOD}four\n` });
    await run.refresh();
    expect(await findOutdated(run.thread, run.files)).toEqual([PATH]);
    await run.write({ [PATH]: GOOD.replaceAll('\n', '\r\n') });
    expect(await findOutdated(run.thread, run.files)).toEqual([]);
  },
);
