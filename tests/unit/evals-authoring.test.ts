import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readText } from '../../src/agent/files.ts';
import { MemoryFiles } from '../../src/agent/memory-files.ts';
import { viewOf } from '../../src/analysis/thread-view.ts';
import { Dispatcher } from '../../src/evals/dispatcher.ts';
import { draftQueries } from '../../src/evals/draft-queries.ts';
import { addTask, editQueries, taskFrom, withDescription, withQueries } from '../../src/evals/edit-tests.ts';
import { loadSuite } from '../../src/evals/suite.ts';
import { parseQueries, parseTasks } from '../../src/evals/test-files.ts';
import { DEFAULT_SAMPLING } from '../../src/evals/trial.ts';
import { splitQueries, tuneDescription } from '../../src/evals/tune-description.ts';
import { SnapshotReader } from '../../src/runtime/snapshot.ts';
import { parseSkill } from '../../src/skills/parse.ts';
import { ALPHA_QUERIES, pretendModel, queriesFile, twoSkills } from '../support/evals.ts';
import { harness } from '../support/harness.ts';
import { read, workspaceOf } from '../support/workspaces.ts';

const ALPHA = { path: '/skills/alpha/SKILL.md' };
const EVALS = '/skills/alpha/evals/evals.json';
const anyText = fc
  .string({
    unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(...'\n\r:#"\'-[{ \t')),
  })
  .filter((text) => text.trim() !== '');

async function open(contents) {
  const files = await MemoryFiles.from(workspaceOf({ skills: { alpha: '', beta: '' }, files: contents }));
  const snapshot = await new SnapshotReader(files).read();
  return { files, snapshot, suite: await loadSuite(files, snapshot) };
}

describe('reading test files', () => {
  const clean = JSON.stringify([{ query: '周报 😀 a/b', should_trigger: true }], null, 2);
  test.each([
    ['a byte order mark and CRLF', ALPHA_QUERIES, `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['UTF-16', ALPHA_QUERIES, new Uint8Array(Buffer.from(`\uFEFF${clean}`, 'utf16le'))],
    ['tabs', ALPHA_QUERIES, clean.replaceAll('  ', '\t')],
    ['escapes', ALPHA_QUERIES, clean.replace('😀', '\\ud83d\\ude00').replace('/', '\\/')],
    ['another letter case', '/skills/alpha/Evals/Eval_Queries.JSON', clean],
  ])('%s makes no difference', async (_, path, content) => {
    expect((await open({ [path]: content })).suite).toEqual((await open({ [ALPHA_QUERIES]: clean })).suite);
  });

  test.each([
    [ALPHA_QUERIES, '[\n{"query": "a", "should_trigger": "yes"}]', 2, 'must be true or false'],
    [ALPHA_QUERIES, '[\n{"query": "a"}]', 2, 'should_trigger is missing'],
    [ALPHA_QUERIES, '{"query": "a"}', 1, 'must be a list'],
    [ALPHA_QUERIES, '[{"query": "a', 1, 'not valid JSON'],
    [EVALS, '{"evals": [\n{"id": 1}]}', 2, 'prompt is missing'],
    ['/tasks.yaml', 'version: 2', 1, 'newer Skillscope'],
    [
      '/tasks.yaml',
      'tasks:\n- name: a\n  messages: hi\n  expect:\n    tool: x',
      5,
      'not a known key. Use skills,',
    ],
    ['/tasks.yaml', 'tasks:\n- name: a\n  messages: []\n  expect: {}', 3, 'at least one message'],
    [
      '/tasks.yaml',
      'tasks:\n- {name: a, messages: b, expect: {}}\n- {name: a, messages: c, expect: {}}',
      3,
      'Two tasks',
    ],
  ])('%s holding %j is reported on its line', async (path, text, line, message) => {
    const { suite } = await open({
      [path]: text,
      '/skills/beta/evals/eval_queries.json': queriesFile({ a: true }),
    });
    expect(suite.problems).toMatchObject([{ path, line, message: expect.stringContaining(message) }]);
    expect(suite.tests).toHaveLength(1);
  });

  test('an eval is graded on its expectations or assertions, or else on its expected output', async () => {
    const evals = [
      { prompt: 'a', expected_output: 'x', expectations: ['one'], assertions: ['two', { text: 'three' }] },
      { prompt: 'b', expected_output: 'y' },
    ];
    const { suite } = await open({ [EVALS]: JSON.stringify({ evals }) });
    expect(suite.tests.map(({ statements }) => statements)).toEqual([['one', 'two', 'three'], ['y']]);
  });
});

describe('writing test files', () => {
  const add = (files, query, should_trigger) =>
    editQueries(files, ALPHA, (all) => withQueries(all, [{ query, should_trigger }]));

  test('a query that is added again changes its verdict and keeps its other keys', async () => {
    const { files } = await open({
      [ALPHA_QUERIES]: '[{"query": "a", "should_trigger": true, "note": "mine"}]',
    });
    await add(files, 'b', true);
    await add(files, 'a', false);
    expect(JSON.parse(await readText(files, ALPHA_QUERIES))).toEqual([
      { query: 'a', should_trigger: false, note: 'mine' },
      { query: 'b', should_trigger: true },
    ]);
  });

  test('a file that cannot be read is never written over', async () => {
    const { files } = await open({ [ALPHA_QUERIES]: '[{"query"', '/tasks.yaml': 'tasks: [' });
    const before = files.entries;
    await expect(add(files, 'a', true)).rejects.toThrow(`Fix ${ALPHA_QUERIES} first`);
    await expect(addTask(files, { name: 'a' })).rejects.toThrow('Fix /tasks.yaml first');
    expect(files.entries).toBe(before);
  });

  test('any text comes back as it went in', () =>
    fc.assert(
      fc.asyncProperty(anyText, async (text) => {
        const files = new MemoryFiles();
        await add(files, text, true);
        await addTask(files, { name: text, messages: [text], expect: { answer: [text] } });
        expect(parseQueries(await readText(files, ALPHA_QUERIES)).value.data[0].query).toBe(text);
        expect(parseTasks(await readText(files, '/tasks.yaml')).value.data.tasks).toMatchObject([
          { name: text, messages: [text], expect: { answer: [text] } },
        ]);
      }),
      { seed: 6, numRuns: 300 },
    ));

  test.each(['# Mine\r\ntasks: []\r\n', '# Mine\r\ntasks:\r\n', '# Mine\r\n'])(
    'a thread saved into %j passes as a task',
    async (text) => {
      const steps = [
        { call: [['fetch', {}]] },
        { call: [read('alpha')] },
        { call: [['find', {}]] },
        { say: 'Done' },
      ];
      const workspace = await twoSkills({ '/tasks.yaml': text });
      const chat = await harness(workspaceOf({ skills: { alpha: 'find fetch' }, tools: ['find', 'fetch'] }));
      await chat.send('Look: it up', ...steps);
      const task = taskFrom(viewOf(chat.thread));
      expect(task.expect).toMatchObject({ skills: ['alpha'], tools: ['find'], not_tools: ['fetch'] });
      await addTask(workspace.files, task);
      await addTask(workspace.files, task);

      const saved = await readText(workspace.files, '/tasks.yaml');
      expect(saved).toContain('# Mine');
      expect(saved).not.toMatch(/[^\r]\n/);
      const { results } = await workspace.run(pretendModel(({ step }) => steps[step]));
      expect(results.map(({ test, status }) => [test.title, status])).toEqual([
        ['Look: it up', 'passed'],
        ['Look: it up (2)', 'passed'],
      ]);
    },
  );

  test('a new description replaces only the old one', () => {
    const text =
      '---\r\nname: alpha\r\ndescription: >\r\n  Old\r\n  text\r\nlicense: MIT # note\r\n---\r\nBody\r\n';
    const edited = withDescription(ALPHA.path, text, 'New: "x" #1');
    expect(parseSkill(ALPHA.path, edited).value.description).toBe('New: "x" #1');
    expect(edited.replace(/description: .*\r\n/, '')).toBe(text.replace(/description: [^]*text\r\n/, ''));
  });
});

describe('with a model’s help', () => {
  test('drafts are marked as model-written, without blanks or repeats', async () => {
    const queries = ['old', 'new', ' new ', ' '].map((query) => ({ query, should_trigger: false }));
    const model = pretendModel(() => ({ call: [['submit_queries', { queries }]] }));
    expect(await draftQueries(new Dispatcher({ model }), {}, ['old'])).toEqual([
      { query: 'new', should_trigger: false, written_by: 'model' },
    ]);
  });

  test('a description is chosen on the tuning queries alone, then scored on those held out', async () => {
    const verdicts = { apples: true, pears: true, plums: true, figs: true, cars: false, vans: false };
    const { files, snapshot, suite } = await open({ [ALPHA_QUERIES]: queriesFile(verdicts) });
    expect(splitQueries(suite.tests).heldOut.map(({ title }) => title)).toEqual(['pears', 'figs', 'vans']);
    const proposals = ['For apples, pears and figs', 'For apples and plums'];
    const model = pretendModel(({ message, prompt }) => {
      if (message.startsWith('{'))
        return { call: [['submit_description', { description: proposals.shift() }]] };
      return prompt.system.at(-1).text.includes(message) ? { call: [read('alpha')] } : undefined;
    });
    const job = {
      files,
      snapshot,
      skill: snapshot.scan.skills[0],
      queries: suite.tests,
      sampling: DEFAULT_SAMPLING,
    };
    const { candidates, chosen } = await tuneDescription(job, new Dispatcher({ model }));

    expect(candidates.map(({ tuning, heldOut }) => [tuning.passed, heldOut?.passed])).toEqual([
      [1, 1],
      [2, undefined],
      [3, 1],
    ]);
    expect(chosen.description).toBe('For apples and plums');
    const shown = model.asked.filter(({ message }) => message.startsWith('{')).map(({ message }) => message);
    expect(shown.join()).not.toMatch(/"query":"(pears|figs|vans)"/);
    expect(files.entries).toBe(snapshot.entries);
  });
});
