import { createSkillsMiddleware } from 'deepagents';
import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { applyLinesFix } from '../../src/skills/line-edits.ts';
import { instructionsOf, parseSkill } from '../../src/skills/parse.ts';
import { checkPortability, makePortable, readAsDeepagents } from '../../src/skills/portability.ts';
import { scanSkills } from '../../src/skills/scan.ts';
import { decodeText, encodeText } from '../../src/skills/text.ts';

const PATH = '/skills/report/SKILL.md';
const BODY = '\n# Steps\n\nWrite it.\n';
const CLEAN = `---\nname: report\ndescription: Formats reports\n---\n${BODY}`;
const withYaml = (yaml) => `---\n${yaml}\n---\n${BODY}`;
const described = (text) => withYaml(`name: report\ndescription: ${text}`);
const withKey = (yaml) => withYaml(`name: report\ndescription: Formats reports\n${yaml}`);
const entryOf = (skill) =>
  skill && { name: skill.name, description: skill.description, includeTools: skill.includeTools };

/** The catalog entry that the real package makes of one file. */
async function readWithDeepagents(path, content) {
  const backend = {
    ls: async () => ({ files: [{ path: '/skills/report/', is_dir: true }] }),
    downloadFiles: async ([wanted]) => [wanted === path ? { content } : { error: 'file_not_found' }],
  };
  const middleware = createSkillsMiddleware({ backend, sources: ['/skills/'] });
  const hook = middleware.beforeModel ?? middleware.beforeAgent;
  const [skill] = (await (hook.hook ?? hook)({ messages: [] }, {}))?.skillsMetadata ?? [];
  return skill && entryOf({ ...skill, includeTools: skill.metadata.include_tools?.match(/\S+/g) ?? [] });
}

beforeAll(() => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
});

describe('a file without faults', () => {
  test.each([
    ['plain', CLEAN],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['a byte order mark', `\uFEFF${CLEAN}`],
    ['spaces after the fences', CLEAN.replaceAll('---', '---  ')],
  ])('%s', (_, text) => {
    expect(parseSkill(PATH, text)).toEqual({
      value: {
        name: 'report',
        description: 'Formats reports',
        path: PATH,
        includeTools: [],
        hidden: false,
        lines: { name: 2, description: 3, body: 5 },
        bodyBytes: BODY.length,
      },
      problems: [],
    });
    expect(instructionsOf(PATH, text)).toBe(BODY.trim());
  });

  test.each([
    ['>-\n  Formats\n  reports', 'Formats reports'],
    ['|\n  One: #1\n  ---\n  Two', 'One: #1\n---\nTwo'],
    ['"A --- b: #c" # note', 'A --- b: #c'],
    ['Formats\n  reports in C#', 'Formats reports in C#'],
  ])('description: %j', (written, description) => {
    expect(parseSkill(PATH, described(written))).toMatchObject({ value: { description }, problems: [] });
  });

  test('a real comment stays a comment, with a note', () => {
    expect(parseSkill(PATH, described('Formats reports # shorten this'))).toMatchObject({
      value: { description: 'Formats reports' },
      problems: [{ severity: 'info', line: 3 }],
    });
  });

  test('a hidden skill differs in deepagents', () => {
    const text = withKey('disable-model-invocation: true');
    expect(parseSkill(PATH, text).value.hidden).toBe(true);
    expect(checkPortability(PATH, encodeText(text))).toMatchObject({
      deepagents: { status: 'differs' },
      specification: { status: 'rejected' },
      fixable: false,
    });
  });
});

const BOUND = { includeTools: ['a', 'b'] };
const FAULTS = [
  ['a colon', described('Use when: due'), 'rejected', { description: 'Use when: due' }],
  [
    'a colon on a later line',
    described('Formats.\n  Use when: due'),
    'rejected',
    { description: 'Formats. Use when: due' },
  ],
  ['a colon below the key', described('\n  Use when: due'), 'differs', { description: 'Use when: due' }],
  ['a hash', described('Posts to #releases now'), 'differs', { description: 'Posts to #releases now' }],
  ['a leading hash', described('#releases poster'), 'rejected', { description: '#releases poster' }],
  ['a leading quotation', described('"Hi" is a cue'), 'rejected', { description: '"Hi" is a cue' }],
  [
    'an apostrophe in quotes',
    described("'The team's report'"),
    'rejected',
    { description: "The team's report" },
  ],
  ['a leading bracket', described('[beta] Formats'), 'rejected', { description: '[beta] Formats' }],
  ['a leading tag', described('!important Formats'), 'differs', { description: '!important Formats' }],
  ['a wrapped line', described('Formats\nreports'), 'rejected', {}],
  ['a number for a name', withYaml('name: 1.10\ndescription: Formats reports'), 'differs', { name: '1.10' }],
  ['no name', withYaml('description: Formats reports'), 'rejected', {}],
  ['capital keys', withYaml('Name: report\nDescription: Formats reports'), 'rejected', {}],
  ['full-width colons', withYaml('name：report\ndescription：Formats reports'), 'rejected', {}],
  ['a repeated key', withYaml('name: old\ndescription: Formats reports\nname: report'), 'rejected', {}],
  ['brackets in another key', withKey('argument-hint: [week] [team]'), 'rejected', {}],
  ['a colon in metadata', withKey('metadata:\n  note: see: this\n  include_tools: a b'), 'rejected', BOUND],
  ['tabs', withKey('metadata:\n\tinclude_tools: a b'), 'rejected', BOUND],
  ['a list of tools', withKey('metadata:\n  include_tools:\n  - a\n  - b\n  by: me'), 'differs', BOUND],
  ['an inline list of tools', withKey('metadata: { by: me, include_tools: [a, b] }'), 'differs', BOUND],
  ['commas between tools', withKey('metadata:\n  include_tools: a, b'), 'differs', BOUND],
  ['a file name above', `# skills/report/SKILL.md\n${CLEAN}`, 'rejected', {}],
  ['a title above', `# Weekly report\n\n${CLEAN}`, 'rejected', {}],
  ['a blank line above', `\n${CLEAN}`, 'rejected', {}],
  ['a code fence around', `\`\`\`markdown\n${CLEAN}\`\`\`\n`, 'rejected', {}],
  ['no opening fence', CLEAN.slice(4), 'rejected', {}],
  ['no closing fence', CLEAN.replace('\n---', ''), 'rejected', {}],
  ['long dashes', CLEAN.replaceAll('---', '—'), 'rejected', {}],
  ['an indent', CLEAN.replace(/^(?=.)/gm, '  '), 'rejected', {}],
  ['nothing after the fence', CLEAN.slice(0, -BODY.length - 1), 'rejected', {}],
  ['CR line ends', CLEAN.replaceAll('\n', '\r'), 'rejected', {}],
  ['a lower-case file name', CLEAN, 'rejected', {}, '/skills/report/skill.md'],
];

describe.each(FAULTS)('%s', (_, text, status, fields, path = PATH) => {
  const meant = { name: 'report', description: 'Formats reports', includeTools: [], ...fields };

  test('loads as meant, with a warning about deepagents', () => {
    const { value, problems } = parseSkill(path, text);
    expect(entryOf(value)).toEqual(meant);
    expect(problems[0]).toMatchObject({
      severity: 'warning',
      message: expect.stringContaining('deepagents'),
    });
  });

  test('has the right verdict, and deepagents reads it as meant once it is fixed', async () => {
    const bytes = encodeText(text);
    const real = await readWithDeepagents(path, bytes);
    expect(readAsDeepagents(path, bytes)).toEqual(real);
    expect(real).not.toEqual(meant);
    expect(checkPortability(path, bytes)).toMatchObject({ deepagents: { status }, fixable: true });

    const fixed = makePortable(path, bytes);
    expect(await readWithDeepagents(fixed.path, fixed.bytes)).toEqual(meant);
    expect(parseSkill(fixed.path, decodeText(fixed.bytes)).problems).toEqual([]);
  });
});

test.each([
  [described('Posts to #releases'), 'differs', 'ok'],
  [withKey('metadata:\n  include_tools: a, b'), 'differs', 'ok'],
  [described('周'.repeat(1024)), 'ok', 'ok'],
  [described('a'.repeat(1025)), 'differs', 'rejected'],
  [described('[beta]'), 'differs', 'rejected'],
  [withKey('version: 2'), 'ok', 'rejected'],
  [`\uFEFF${CLEAN}`, 'ok', 'rejected'],
])('the two verdicts are independent: case %#', (text, inDeepagents, inSpecification) => {
  const { deepagents, specification } = checkPortability(PATH, encodeText(text));
  expect([deepagents.status, specification.status]).toEqual([inDeepagents, inSpecification]);
});

test('UTF-16 becomes UTF-8, and a sound file keeps its bytes', async () => {
  const wide = new Uint8Array(Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'));
  expect(await readWithDeepagents(PATH, wide)).toBeUndefined();
  expect(checkPortability(PATH, wide).deepagents.status).toBe('rejected');
  const { bytes } = makePortable(PATH, wide);
  expect(bytes).toEqual(encodeText(CLEAN));
  expect(makePortable(PATH, bytes).bytes).toBe(bytes);
});

test('a fix keeps line ends, and a title that stood above', () => {
  const text = `# Title\n${CLEAN}`.replaceAll('\n', '\r\n');
  const fixed = applyLinesFix(text, parseSkill(PATH, text).problems[0].fix);
  expect(fixed).toBe(CLEAN.replace('\n---\n', '\n---\n# Title\n').replaceAll('\n', '\r\n'));
});

test.each([
  ['# Title\n\n---\n\nText\n\n---\n', /no frontmatter/],
  ['', /no frontmatter/],
  [withYaml('name: report'), /no description/],
  [withYaml('- a'), /key: value/],
  ['\0\x05\x16', /not text/],
  [withYaml('a: b\n'.repeat(5000)), /2,000 lines/],
])('case %# is skipped with its reason', (text, reason) => {
  const { candidates } = scanSkills(new Map([[PATH, parseSkill(PATH, text)]]), ['/skills/']);
  expect(candidates).toMatchObject([{ status: 'skipped', reason: expect.stringMatching(reason) }]);
});

test('SKILL.md wins over skill.md in the same folder', () => {
  const files = [PATH, PATH.toLowerCase()].map((path) => [path, parseSkill(path, CLEAN)]);
  expect(scanSkills(new Map(files), ['/skills/']).skills).toMatchObject([{ path: PATH }]);
});

test('a source holds skills or is one, the later source wins, and a nested skill is a resource', () => {
  const folders = [
    '/late/a/',
    '/early/z/',
    '/early/y/',
    '/early/y/assets/x/',
    '/early/group/deep/',
    '/one/',
    '/one/inner/',
  ];
  const textFor = (folder) => (folder.startsWith('/one/') ? CLEAN.replace('report', 'one') : CLEAN);
  const files = folders.map((folder) => [
    `${folder}SKILL.md`,
    parseSkill(`${folder}SKILL.md`, textFor(folder)),
  ]);
  const { skills, candidates } = scanSkills(new Map(files), ['/early/', '/one/', '/late/']);
  expect(skills.map(({ path }) => path)).toEqual(['/one/SKILL.md', '/late/a/SKILL.md']);
  expect(candidates.filter(({ reason }) => reason).map(({ path, reason }) => [path, reason])).toEqual([
    ['/early/z/SKILL.md', '/late/a/SKILL.md has the same name.'],
    ['/early/y/SKILL.md', '/late/a/SKILL.md has the same name.'],
    ['/early/group/deep/SKILL.md', expect.stringContaining('not directly inside a source')],
  ]);
});

describe('random files', () => {
  const piece = fc.constantFrom(
    ...['---\n', '\n', '\r\n', '  ', '\t', 'name: ', 'description: ', 'metadata:\n  include_tools: ', '- '],
    ...[
      ': ',
      ' #',
      '"',
      "'",
      '[',
      ']',
      '{',
      '}',
      ',',
      '>',
      '|',
      '&a ',
      '*a',
      '!',
      '\\',
      '```',
      'word',
      '周',
      '1.0',
    ],
  );
  const scraps = fc.array(
    fc.oneof({ weight: 9, arbitrary: piece }, fc.string({ unit: 'binary', maxLength: 2 })),
    { maxLength: 30 },
  );

  test('never make the parser throw, and problems point into the file', () => {
    fc.assert(
      fc.property(fc.constantFrom('', '---\n', CLEAN.slice(0, 40)), scraps, (start, parts) => {
        const text = start + parts.join('');
        const { value, problems } = parseSkill(PATH, text);
        expect(!value).toBe(problems.some(({ severity }) => severity === 'error'));
        for (const { line } of problems) expect(line).toBeGreaterThan(0);
        checkPortability(PATH, encodeText(text));
      }),
      { seed: 3, numRuns: 3000 },
    );
  });

  test('get the verdict that deepagents gives, and mean the same once portable', async () => {
    const words = fc.array(
      fc.constantFrom('word', ' ', ' ', ': ', ' #', '"', "'", '[', ']', ',', '\n  ', '周', '1.0'),
      { minLength: 1, maxLength: 6 },
    );
    await fc.assert(
      fc.asyncProperty(words, words, async (description, tools) => {
        const text = described(`${description.join('')}\nmetadata:\n  include_tools: a${tools.join('')}`);
        const bytes = encodeText(text);
        const real = await readWithDeepagents(PATH, bytes);
        expect(readAsDeepagents(PATH, bytes)).toEqual(real);
        const { value, problems } = parseSkill(PATH, text);
        if (problems.every(({ severity }) => severity === 'info')) expect(entryOf(value)).toEqual(real);
        if (value)
          expect(await readWithDeepagents(PATH, makePortable(PATH, bytes).bytes)).toEqual(entryOf(value));
      }),
      { seed: 5, numRuns: 1000 },
    );
  });
});
