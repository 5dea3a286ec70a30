import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/agent/settings.ts';
import { readYaml } from '../../src/skills/yaml.ts';
import { parseAgentFile } from '../../src/workspace/agent-file.ts';
import { parseToolFile } from '../../src/workspace/tool-file.ts';

describe('readYaml', () => {
  test('finds the line of a key or item, or of the nearest one above it', () => {
    const { lineOf } = readYaml('# note\r\na:\r\n  - x: [1, 2]\r\n  - y: 1\r\n    z: 2\r\nb: 3').value;
    const paths = [['a'], ['a', 1], ['a', 1, 'z'], ['a', 7], ['b'], ['c']];
    expect(paths.map(lineOf)).toEqual([2, 4, 5, 2, 6, 1]);
  });

  test('takes ordinary aliases', () => {
    expect(readYaml('a: &a { x: 1 }\nb: { <<: *a, y: 2 }').value.data.b).toEqual({ x: 1, y: 2 });
  });

  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
  test.each([
    ['an alias bomb', `a0: &a0 []\n${levels.join('\n')}`, /expand too far/],
    ['a cycle', 'a: &a [*a]', /expand too far/],
    ['deep nesting', '['.repeat(100_000), /nesting/],
    ['two documents', 'a: 1\n---\nb: 2', /splits/],
  ])('refuses %s', (_, text, message) => {
    const { value, problems } = readYaml(text);
    expect(value).toBeUndefined();
    expect(problems[0].message).toMatch(message);
  });
});

describe('agent.yaml', () => {
  test.each(['', '# nothing yet\n', '---\n', 'model:\nsources:\n'])('%j gives the defaults', (text) => {
    expect(parseAgentFile(text)).toEqual({ value: DEFAULT_SETTINGS, problems: [] });
  });

  test('reads sources, labels and roles', () => {
    const { value, problems } = parseAgentFile(
      'sources: [skills, /team/]\ntools: a, b\nlabels: { constructor: [get_*] }\n' +
        'roles:\n  rep: { deny: [constructor] }\n  guest:\n    allow:\n  boss:\nrole: rep',
    );
    expect(problems).toEqual([]);
    expect(value).toMatchObject({ sources: ['/skills/', '/team/'], tools: ['a', 'b'], role: 'rep' });
    expect([...value.labels]).toEqual([['constructor', ['get_*']]]);
    expect(Object.fromEntries(value.roles)).toEqual({
      rep: { deny: ['constructor'] },
      guest: { allow: [] },
      boss: {},
    });
  });

  test.each([
    ['roles:\n  rep:\n    denny: [a]', 3],
    ['roles:\n  rep: []', 2],
    ['roles:\n  rep:\n  deny: [a]', 3],
    ['roles:\n  rep:\ndeny: [a]\nrole: rep', 3],
    ['roles:\n  rep: { deny: [a] }\nrloe: rep', 3],
    ['name: x\ndisclosure: lazy', 2],
    ['name: x\ntools: { a: b }', 2],
    ['name: x\nname: y', 2],
    ['- a', 1],
  ])('%j has no value, and an error on line %i', (text, line) => {
    expect(parseAgentFile(text)).toMatchObject({ problems: [{ severity: 'error', line }] });
    expect(parseAgentFile(text).value).toBeUndefined();
  });

  test('keeps the value for an unknown role or a harmless unknown key', () => {
    const { value, problems } = parseAgentFile('colour: red\nrole: ghost');
    expect(value.role).toBe('ghost');
    expect(problems).toMatchObject([
      { severity: 'warning', line: 1 },
      { severity: 'error', line: 2, message: expect.stringContaining('ghost') },
    ]);
  });
});

describe('tool files', () => {
  test('reads cases and the answer', () => {
    const text = 'description: Finds.\ncases:\n  - when: { a: 1 }\n    result: null\nerror: None.';
    expect(parseToolFile('/tools/find.yaml', text)).toEqual({
      value: {
        definition: { name: 'find', description: 'Finds.', inputSchema: { type: 'object', properties: {} } },
        path: '/tools/find.yaml',
        cases: [{ when: { a: 1 }, answer: { result: null } }],
        answer: { error: 'None.' },
      },
      problems: [],
    });
  });

  test.each([
    ['read_file', '', /built-in/],
    ['my tool', '', /not a tool name/],
    ['t', 'input_schema: { type: string }', /type: object/],
    ['t', 'input_schema: { type: object, anyOf: [] }', /anyOf/],
    ['t', 'input_schema: { type: object, properties: { a b: {} } }', /not a property name/],
    ['t', 'input_schema: { type: object, properties: { a: string } }', /properties\.a must be a schema/],
    ['t', 'input_schema: { type: object, properties: { a: { type: str } } }', /a\.type must be/],
    ['t', 'input_schema: { type: object, properties: { a: { required: true } } }', /required must be/],
    ['t', 'cases: [{ wen: { a: 1 }, result: x }]', /wen is not a known key/],
  ])('refuses %s with %j', (name, text, message) => {
    const { value, problems } = parseToolFile(`/tools/${name}.yaml`, text);
    expect(value).toBeUndefined();
    expect(problems[0].message).toMatch(message);
  });
});

test('neither parser throws, and a missing value always has an error', () => {
  const key = fc.constantFrom('roles', 'role', 'labels', 'sources', 'cases', 'input_schema', 'result');
  const text = fc.oneof(
    fc.string(),
    fc.dictionary(key, fc.jsonValue()).map((data) => JSON.stringify(data)),
  );
  fc.assert(
    fc.property(text, (source) => {
      for (const { value, problems } of [parseAgentFile(source), parseToolFile('/tools/t.yaml', source)]) {
        expect(!!value || problems.some(({ severity }) => severity === 'error')).toBe(true);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['```yaml\nname: A\n```\n', '```', 1],
  ['name: A\nmodel:\u00a0b\nrole: c\n', 'no-break space', 2],
  ['// Settings\nname: A\n', 'comment', 1],
])('what came along with copied text is named: %j', (text, cause, line) => {
  expect(parseAgentFile(text).problems).toMatchObject([{ message: expect.stringContaining(cause), line }]);
});
