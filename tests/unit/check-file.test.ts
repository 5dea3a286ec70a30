import { describe, expect, test } from 'vitest';
import { readText } from '../../src/agent/files.ts';
import { MemoryFiles } from '../../src/agent/memory-files.ts';
import { parseSkill } from '../../src/skills/parse.ts';
import { applyFix } from '../../src/workspace/apply-fix.ts';
import { checkFile } from '../../src/workspace/check-file.ts';
import { planMockTool } from '../../src/workspace/mock-tool.ts';
import { suggest } from '../../src/workspace/suggestions.ts';
import { mockToolText, skillText } from '../../src/workspace/templates.ts';
import { isToolFile, parseToolFile, toolNameOf } from '../../src/workspace/tool-file.ts';

const PATH = '/skills/report/SKILL.md';
const skill = (yaml = '', body = 'Write it.', name = 'report') =>
  `---\nname: ${name}\ndescription: Formats reports\n${yaml && `${yaml}\n`}---\n${body}\n`;
const around = (paths) => ({
  paths,
  tools: new Set([...paths.keys()].filter(isToolFile).map(toolNameOf)),
  labels: new Map([
    ['crm', ['find']],
    ['none', []],
  ]),
});

async function open(text, path = PATH) {
  const files = await MemoryFiles.from({
    [path]: text,
    '/skills/report/references/Style guide.md': '',
    '/skills/report/references/Tone.md': '',
    '/tools/find.yaml': mockToolText(),
  });
  const check = async (at = path) => checkFile(at, await readText(files, at), around(files.entries));
  return { files, check };
}

describe('a skill', () => {
  test.each([
    ['an unknown tool', skill('metadata:\n  include_tools: find crm send'), 5, /named send/],
    ['a misspelt key', skill('metadata:\n  include-tools: find'), 5, /the key is include_tools/],
    ['a stray key', skill('include_tools: [find]'), 4, /belongs under metadata/],
    ['a missing link', skill('', 'See\n[the form](forms/a.md#top).'), 6, /forms\/a\.md#top does not exist/],
    ['a missing mention', skill('', 'Run `scripts/sum.py`.'), 5, /scripts\/sum\.py does not exist/],
    ['a link in another case', skill('', 'Read references/tone.md.'), 5, /case-sensitive/],
    ['an illegal name', skill('', 'Write it.', 'Weekly Report'), 2, /lower-case/],
    ['another name', skill('', 'Write it.', 'other'), 2, /match its folder/],
    ['a list of allowed tools', skill('allowed-tools: [Read, Grep]'), 4, /as text/],
  ])('with %s is marked on its line, and clean once fixed', async (_, text, line, message) => {
    const { files, check } = await open(text);
    expect((await check())[0]).toMatchObject({ line, message: expect.stringMatching(message) });
    for (let round = 0; round < 2; round++) {
      const [problem] = await check();
      if (problem) await applyFix(files, PATH, problem.fix);
    }
    expect(await check()).toEqual([]);
  });

  test('in a folder that no skill could be named after moves with its files', async () => {
    const path = '/skills/Report (1)/SKILL.md';
    const { files, check } = await open(skill('', 'Write it.', '周报'), path);
    await applyFix(files, path, (await check())[0].fix);
    expect(await check('/skills/周报/SKILL.md')).toEqual([]);
  });

  test.each([
    '',
    'metadata:',
    'metadata:\n    by: me\nlicense: MIT',
    'metadata: { by: me }',
    'metadata:\n  include_tools: >\n    find\n  by: me',
  ])('with %j gets a mock tool bound in one step', async (yaml) => {
    const { files, check } = await open(skill(yaml).replaceAll('\n', '\r\n'));
    await files.commit(await planMockTool(files, 'send', 'Sends it.', PATH));
    const text = await readText(files, PATH);
    expect(parseSkill(PATH, text).value.includeTools).toEqual(
      yaml.includes('find') ? ['find', 'send'] : ['send'],
    );
    expect([await check(), text.includes('by'), /[^\r]\n/.test(text)]).toEqual([
      [],
      yaml.includes('by'),
      false,
    ]);
  });

  test.each([
    [skill('', 'Line\n'.repeat(600)), 505, /601 lines/],
    [skill('metadata:\n  include_tools: none'), 5, /matches no tool/],
    [skill('version: 2'), 4, /not in the specification/],
  ])('case %# is marked without a fix', async (text, line, message) => {
    const [problem, ...others] = await (await open(text)).check();
    expect([problem.line, problem.fix, others]).toEqual([line, undefined, []]);
    expect(problem.message).toMatch(message);
  });

  test('may link to the web, to spaced names, and to anything in a code block', async () => {
    const body =
      '[a](https://example.com/a.md) [b](references/Style%20guide.md) [c](#top)\n```\n[d](d.md)\n```';
    expect(await (await open(skill('', body))).check()).toEqual([]);
  });
});

test('a misspelt name in a role is marked', async () => {
  const { check } = await open('roles:\n  rep:\n    deny:\n      - find_*\n      - fnd\n', '/agent.yaml');
  expect(await check()).toMatchObject([{ line: 5, message: 'No tool or label is named fnd.' }]);
});

test.each(['Plain words, here.', 'Use when: #tags "appear"\n---', 'null', '周报'])(
  'templates keep %j as text',
  (text) => {
    expect(parseSkill(PATH, skillText('report', text))).toMatchObject({
      value: { description: text },
      problems: [],
    });
    expect(parseToolFile('/tools/t.yaml', mockToolText(text))).toMatchObject({
      value: { definition: { description: text } },
      problems: [],
    });
  },
);

test.each([
  ['/agent.yaml', 'name: x\n', 'disclosure'],
  ['/agent.yaml', 'disclosure: ', 'eager'],
  ['/agent.yaml', 'role: ', 'rep'],
  ['/agent.yaml', 'roles:\n  rep:\n    ', 'deny'],
  ['/agent.yaml', 'roles:\n  rep: { allow: [a], deny: [b, ', 'crm'],
  ['/agent.yaml', 'tools:\n  - ', 'find'],
  ['/tools/t.yaml', 'cases:\n  - when: { a: 1 }\n    ', 'error'],
  ['/tools/t.yaml', 'input_schema:\n  properties:\n    a: { type: ', 'integer'],
  ['/tools/t.yaml', 'input_schema:\n  properties:\n    a: { type: string, ', 'description'],
  [PATH, '---\nmetadata:\n  include_tools: crm ', 'find'],
  [PATH, `${skill()}See [this](`, 'references/Tone.md'],
])('in %s, %j is completed with %s', async (path, before, label) => {
  const { files } = await open(skill());
  const choices = { ...around(files.entries), models: [], roles: ['rep'] };
  expect(suggest(path, before, choices).map(({ label }) => label)).toContain(label);
});
