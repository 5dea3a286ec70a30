import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { baselineFor, findDrift } from '../../src/evals/drift.ts';
import { formatReport } from '../../src/evals/report.ts';
import { faultsOf } from '../../src/evals/results.ts';
import { listRuns } from '../../src/evals/run-store.ts';
import { ALPHA_QUERIES, failWith, pretendModel, queriesFile, twoSkills } from '../support/evals.ts';
import { read, skillFile } from '../support/workspaces.ts';

const tasksFile = (...tasks) => ({
  '/tasks.yaml': JSON.stringify({
    tasks: tasks.map((task, at) => ({ name: `Task ${at}`, messages: 'Go', expect: {}, ...task })),
  }),
});
const playing = (...calls) =>
  pretendModel(({ step }) => (calls[step] ? { call: [calls[step]] } : { say: 'It is  CAFÉ.' }));
const usual = () => playing(read('alpha'), ['find', { query: 'Vans' }], ['fetch', {}]);

describe('expectations', () => {
  test.each([
    [{ skills: 'alpha', not_skills: 'beta' }],
    [{ tools: [{ name: 'find', with: { query: 'vans' } }, 'fetch'], in_order: true }],
    [{ tools: ['fetch', 'find'], not_tools: 'execute' }],
    [{ answer: 'is cafe\u0301', not_answer: 'tea', max_tokens: 4080 }],
    [{ skills: 'beta' }, 'Activates beta: It activated alpha.'],
    [{ not_skills: 'alpha' }, 'Does not activate alpha: It was activated.'],
    [{ not_skills: 'betta' }, 'Does not activate betta: The catalog has no skill of that name.'],
    [{ not_tools: 'fecth' }, 'Does not run fecth: There is no tool of that name.'],
    [{ not_tools: 'fetch' }, 'Does not run fetch: It ran.'],
    [{ tools: 'grep' }, 'Calls grep: It was offered, but the model did not call it.'],
    [
      { tools: { name: 'find', with: { query: 'x' } } },
      'Calls find with {"query":"x"}: It was called with {"query":"Vans"}.',
    ],
    [
      { tools: ['fetch', 'find'], in_order: true },
      'Calls them in that order: It called read_file, find, fetch.',
    ],
    [{ answer: 'tea' }, 'Answer has “tea”: It does not.'],
    [{ not_answer: 'café' }, 'Answer lacks “café”: It has it.'],
    [{ max_tokens: 4079 }, 'Uses at most 4,079 tokens: It used 4,080.'],
  ])('%j', async (expected, fault?) => {
    const [result] = (await (await twoSkills(tasksFile({ expect: expected }))).run(usual())).results;
    expect([result.status, faultsOf(result)]).toEqual(fault ? ['failed', [fault]] : ['passed', []]);
  });

  test('a task runs as its role, and a refused call did not run', async () => {
    const tasks = tasksFile(
      { role: 'guest', expect: { not_tools: 'fetch' } },
      { role: 'guest', expect: { tools: 'fetch' } },
      { expect: { tools: 'fetch' } },
      { role: 'nobody', expect: { tools: 'fetch' } },
      {},
    );
    const { results } = await (
      await twoSkills(tasks, { roles: { guest: { deny: ['fetch'] } } })
    ).run(usual());
    expect(results.map((result) => [result.status, ...faultsOf(result)])).toEqual([
      ['passed'],
      ['failed', 'Calls fetch: The role guest may not use it.'],
      ['passed'],
      ['error', expect.stringContaining('“nobody”')],
      ['ungraded'],
    ]);
  });

  test('messages share a thread, and an API failure is an error, not a failure', async () => {
    const model = pretendModel(({ message, text }) =>
      message === 'bad' ? failWith('request') : { say: String(text.includes('first')) },
    );
    const tasks = tasksFile(
      { messages: ['first', 'second'], expect: { answer: 'true' } },
      { messages: ['bad', 'second'], expect: { not_tools: 'find' } },
    );
    expect((await (await twoSkills(tasks)).run(model)).results.map(({ status }) => status)).toEqual([
      'passed',
      'error',
    ]);
  });

  test('a skill’s scope takes its own tests and the tasks that name or pin it', async () => {
    const workspace = await twoSkills({
      ...tasksFile(
        { expect: { skills: 'alpha' } },
        { messages: '/beta go' },
        { expect: { not_skills: 'beta' } },
      ),
      [ALPHA_QUERIES]: queriesFile({ query: true }),
    });
    const titles = async (scope) => (await workspace.run(usual(), { scope })).tests.map(({ title }) => title);
    expect(await titles('alpha')).toEqual(['Task 0', 'query']);
    expect(await titles('beta')).toEqual(['Task 1', 'Task 2']);
  });
});

describe('the throwaway view', () => {
  test('shows no test files but a task’s own inputs, and keeps its writes to itself', async () => {
    const workspace = await twoSkills(
      {
        ...tasksFile({ messages: 'with', files: 'skills/alpha/evals/in.txt' }, { messages: 'without' }),
        '/skills/alpha/evals/in.txt': 'INPUT',
        '/skills/beta/Evals/answers.txt': 'SECRET',
        '/skills/evals/SKILL.md': skillFile('evals'),
        '/skills/evals/evals/answers.txt': 'SECRET',
      },
      { sources: ['/', '/skills/'] },
    );
    const before = workspace.files.entries;
    const model = playing(
      ['glob', { pattern: '**/*' }],
      ['write_file', { file_path: '/scratch/left.txt', content: 'x' }],
      ['read_file', { file_path: '/scratch/left.txt' }],
    );
    await workspace.run(model);
    const [first, second] = model.asked.filter(({ step }) => step === 1).map(({ result }) => result);
    expect(first).toContain('/skills/alpha/evals/in.txt');
    expect(second).toContain('/skills/evals/SKILL.md');
    expect(second).not.toMatch(/in\.txt|left\.txt/);
    expect(first + second).not.toMatch(/answers|tasks\.yaml/);
    expect(model.asked.at(-1).result).toContain('x');
    expect(workspace.files.entries).toBe(before);
  });

  test('a missing input file is an error before any call', async () => {
    const model = usual();
    const { results } = await (await twoSkills(tasksFile({ files: '/scratch/no.csv' }))).run(model);
    expect([faultsOf(results[0]), model.asked]).toEqual([
      ['The input file /scratch/no.csv does not exist.'],
      [],
    ]);
  });

  test('an MCP tool is offered, but runs only in a run that allows it', async () => {
    const answers = [];
    const remote = {
      label: 'server',
      definition: { name: 'remote', description: 'Remote', inputSchema: { type: 'object' } },
      async run(input, { ask }) {
        answers.push(await ask({ kind: 'mcp', server: 'server', tool: 'remote', input }));
        return { text: 'ok' };
      },
    };
    const workspace = await twoSkills(tasksFile({ expect: { tools: 'remote' } }), { tools: ['server'] });
    const run = await workspace.run(playing(['remote', {}]), { extraTools: [remote] });
    expect([run.results[0].status, answers]).toEqual(['passed', []]);
    await workspace.run(playing(['remote', {}]), { extraTools: [remote], allow: ['mcp'] });
    expect(answers).toEqual([true]);
  });
});

describe('evals.json', () => {
  const files = {
    '/skills/alpha/evals/evals.json': JSON.stringify({
      skill_name: 'alpha',
      evals: [{ id: 1, prompt: 'Sum it', files: ['evals/files/in.csv'], expectations: ['Uses the skill'] }],
    }),
    '/skills/alpha/evals/files/in.csv': 'INPUT',
  };
  const grading = (grade) =>
    pretendModel(({ message, step, text }) => {
      if (message.startsWith('{')) return grade(JSON.parse(message));
      const input = ['read_file', { file_path: '/skills/alpha/evals/files/in.csv' }];
      return step === 0
        ? { call: [read('alpha'), input] }
        : { say: (text.match(/DESC_alpha|BODY_alpha|INPUT/g) ?? []).join(' ') };
    });

  test('runs with and without the skill, and a model grades both', async () => {
    const model = grading(({ answer }) => ({
      call: [['submit_grades', { grades: [{ reason: 'Seen.', met: answer.includes('BODY') }] }]],
    }));
    const [{ status, outcomes }] = (await (await twoSkills(files)).run(model)).results;
    expect(status).toBe('passed');
    expect(outcomes[1].answer).toBe('INPUT');
    expect(outcomes.map(({ checks }) => checks[0].passed)).toEqual([true, false]);
    expect(model.asked[0].message).toContain('/skills/alpha/evals/files/in.csv');
    expect(model.asked[0].text).not.toContain('Uses the skill');
  });

  test.each([{ say: 'All good!' }, { call: [['submit_grades', { grades: [] }]] }])(
    'a grader’s %j is an error, and the answer stays',
    async (reply) => {
      const [{ status, outcomes }] = (await (await twoSkills(files)).run(grading(() => reply))).results;
      expect([status, outcomes[0].error]).toEqual(['error', expect.stringContaining('Grading failed')]);
      expect(outcomes[0].answer).toContain('BODY_alpha');
    },
  );
});

describe('drift', () => {
  test('names what newly fails, why, and the files that really changed', async () => {
    const workspace = await twoSkills(
      tasksFile({ expect: { tools: 'fetch' } }, { expect: { tools: 'find' } }),
    );
    const first = await workspace.run(usual());
    await workspace.write({
      '/skills/alpha/SKILL.md': skillFile('alpha', { tools: 'find' }),
      '/skills/beta/SKILL.md': skillFile('beta'),
      '/skills/beta/new.md': 'new',
    });
    await workspace.run(usual(), { scope: 'beta' });
    const later = await workspace.run(usual());
    expect(baselineFor(later.info, await listRuns(workspace.records)).id).toBe(first.info.id);

    const drift = await findDrift(workspace.files, first, later);
    expect(drift.newlyFailing.map(faultsOf)).toEqual([
      ['Calls fetch: It was never offered: no active skill binds it.'],
    ]);
    expect(drift.files.map(({ path }) => path)).toEqual(['/skills/alpha/SKILL.md', '/skills/beta/new.md']);
    expect((await findDrift(workspace.files, later, first)).newlyPassing).toHaveLength(1);
    expect(formatReport('Tested', later, drift)).toMatch(
      /1 of 2 passed[^]*Newly failing[^]*Task 0[^]*new\.md \(added\)/,
    );
  });

  test('text stays text in the report', async () => {
    const text = '<img src=x> ![a](http://a.test) | `b`\n# c **d** www.a.test a@a.test';
    const workspace = await twoSkills({
      ...tasksFile({ name: text }),
      [ALPHA_QUERIES]: queriesFile({ [text]: true }),
    });
    const html = marked.parse(formatReport(text, await workspace.run(usual())));
    expect(html).not.toMatch(/<(img|a|code|strong)\b/);
    expect(html.match(/<h1>/g)).toHaveLength(1);
    expect(html.match(/<td>/g)).toHaveLength(3 + 6);
  });
});
