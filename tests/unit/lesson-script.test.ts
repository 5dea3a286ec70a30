import { expect, test } from 'vitest';
import { textOf } from '../../src/agent/model.ts';
import { PUSHBACK } from '../../src/lessons/course/scenes.ts';
import { scriptOf } from '../../src/lessons/lesson.ts';
import { LESSONS } from '../../src/lessons/lessons.ts';
import { DEFAULT_FACTS, setupOf } from '../../src/models/facts.ts';
import { harness } from '../support/harness.ts';

const lessonAt = (slug: string) => LESSONS.find((lesson) => lesson.slug === slug);

async function start(slug: string, edits: Record<string, [string | RegExp, string]> = {}) {
  const lesson = lessonAt(slug);
  const edited = Object.entries(edits).map(([path, [from, to]]) => [
    path,
    lesson.files[path].replace(from, to),
  ]);
  const run = await harness({ ...lesson.files, ...Object.fromEntries(edited) });
  run.options = { connect: (id) => scriptOf(lesson, setupOf(DEFAULT_FACTS(id))) };
  return async (message: string) => {
    const from = run.thread.calls.length;
    await run.send(message);
    const calls = run.thread.calls.slice(from);
    return {
      sources: calls.map(({ source }) => source[0]).join(''),
      notes: calls.flatMap(({ reply }) => reply.note ?? []),
      answer: textOf(calls.at(-1).reply),
    };
  };
}

test('there are eight lessons, each with all its parts', () => {
  expect(LESSONS.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  for (const { title, summary, intro, takeaway, port, steps } of LESSONS) {
    expect([title, summary, intro, takeaway, port.text, ...steps.map(({ text }) => text)]).not.toContain('');
    expect(port.code).toContain("from 'deepagents'");
  }
});

test.each(LESSONS)(
  'every file of $slug loads with no problem, and every change changes something',
  async (lesson) => {
    const { scan, agentFile } = await (await harness(lesson.files)).reader.read();
    // The last lesson keeps most of its skills outside the sources until a step adds them.
    const isWaiting = ({ path }) => path.startsWith('/company/');
    expect(scan.candidates.filter(({ problemCount }) => problemCount > 0)).toEqual([]);
    expect(scan.candidates.filter((each) => each.status !== 'loaded' && !isWaiting(each))).toEqual([]);
    expect(agentFile.problems).toEqual([]);
    for (const { action } of lesson.steps)
      for (const [path, text] of Object.entries(action.files ?? {}))
        expect(text).not.toBe(lesson.files[path]);
  },
);

test('an untouched lesson stays on its script, again and again', async () => {
  const send = await start('cache');
  for (let times = 0; times < 2; times++)
    expect(await send(PUSHBACK.message)).toEqual({ sources: 'ssss', notes: [], answer: PUSHBACK.answer });
});

const SKILL = '/skills/call-transcripts/SKILL.md';

test.each([
  ['description', SKILL, [/description: .*/, 'description: Never use this.'], /^o+$/, SKILL],
  ['instructions', SKILL, ['Answer from', 'Answer in French from'], /^so+$/, SKILL],
  ['binding', SKILL, [' get_transcript\n', '\n'], /^so+$/, SKILL],
  ['system prompt', '/agent.yaml', ['You help', 'You hinder'], /^o+$/, '/agent.yaml'],
  [
    'role',
    '/agent.yaml',
    ['labels:', 'roles: { a: { deny: [get_transcript] } }\nrole: a\nlabels:'],
    /^sso+$/,
    'get_transcript is not on offer',
  ],
  ['disclosure', '/agent.yaml', ['progressive', 'eager'], /^o+$/, 'given up front'],
  ['source', '/agent.yaml', ['[/skills/]', '[/elsewhere/]'], /^o$/, 'not in the catalog'],
  [
    'tool result',
    '/tools/get_transcript.yaml',
    ['twelve', 'none'],
    /^ssso$/,
    'get_transcript did not return',
  ],
  [
    'reference',
    '/skills/call-transcripts/references/objections.md',
    ['Flex', 'Fixed'],
    /^ssso$/,
    'objections.md',
  ],
])(
  'a changed %s hands over to the offline model, which is said once',
  async (_, path, edit, sources, reason) => {
    const turn = await (await start('cache', { [path]: edit }))(PUSHBACK.message);
    expect(turn.sources).toMatch(sources);
    expect(turn.notes).toEqual([expect.stringContaining(reason)]);
    expect(turn.answer).not.toBe(PUSHBACK.answer);
  },
);

test('an edit that the model never sees keeps the script', async () => {
  const send = await start('cache', { '/skills/meeting-prep/SKILL.md': ['in the lift', 'on the stairs'] });
  expect((await send(PUSHBACK.message)).sources).toBe('ssss');
});

test('another message goes to the offline model, and the script is there for the next', async () => {
  const send = await start('cache');
  expect((await send('Hello')).notes).toEqual([expect.stringContaining('no reply to this message')]);
  expect((await send(PUSHBACK.message)).sources).toBe('ssss');
});

test('a refusal is not played once the tool is on offer', async () => {
  const send = await start('bound-tools');
  const [tooEarly, readFirst] = lessonAt('bound-tools').scenes.map(({ message }) => message);
  expect((await send(tooEarly)).answer).toContain('unknown tool');
  await send(readFirst);
  const again = await send(tooEarly);
  expect(again.notes).toEqual([expect.stringContaining('already on offer')]);
  expect(again.answer).toContain('call-41');
});
