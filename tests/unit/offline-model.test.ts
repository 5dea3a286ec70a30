import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { callsOf, textOf } from '../../src/agent/model.ts';
import { LESSONS } from '../../src/lessons/lessons.ts';
import { SAMPLE_FILES } from '../../src/lessons/sample/sample.ts';
import { SUGGESTIONS } from '../../src/lessons/sample/suggestions.ts';
import { fillCommand, guessArguments } from '../../src/models/offline/arguments.ts';
import { harness } from '../support/harness.ts';
import { skillFile, workspaceOf } from '../support/workspaces.ts';

// The sandbox needs a browser. This one says what it was asked to run.
vi.mock('../../src/tools/sandbox/run-command.ts', () => ({
  runCommand: async ({ command }) => ({
    stdout: `RAN ${command}`,
    stderr: '',
    exitCode: 0,
    revisions: [],
    used: [],
  }),
}));

/** Sends each message in turn, and tells what the model did for the last. */
async function ask(files, ...messages: string[]) {
  const run = await harness(files, 'offline');
  let from = 0;
  for (const message of messages) {
    from = run.thread.calls.length;
    expect(await run.send(message)).toBe('done');
  }
  const replies = run.thread.calls.slice(from).map(({ reply }) => reply);
  const calls = replies.flatMap(callsOf).map(({ name, input }) => [name, ...Object.values(input)].join(' '));
  return { calls, answer: textOf(replies.at(-1)) };
}

const reads = (path: string) => `read_file /skills/${path.includes('/') ? path : `${path}/SKILL.md`}`;

describe('the suggested messages', () => {
  const EXPECTED = {
    'Call a tool too early': [['search_calls'], 'I have not been offered that tool'],
    'Read its skill first': [[reads('call-transcripts'), 'search_calls Ottercrumb'], 'Renewal terms'],
    'Pin a skill': [['list_meetings Ottercrumb', 'get_account Ottercrumb'], 'You pinned `meeting-prep`'],
    'Ask the docs': [
      [reads('parcelwing-docs'), reads('parcelwing-docs/references/api.md')],
      '120 requests a minute',
    ],
    'Run a script': [
      [
        reads('competitive-intel-card'),
        'execute cd /skills/competitive-intel-card/ && python3 scripts/win_rate.py',
      ],
      'RAN cd',
    ],
  };

  test.each(SUGGESTIONS)('$label', async ({ label, message }) => {
    const { calls, answer } = await ask(SAMPLE_FILES, message);
    expect(calls).toEqual(EXPECTED[label][0]);
    expect(answer).toContain(EXPECTED[label][1]);
  });
});

test('it follows instructions in their order, and carries an id from one result to the next call', async () => {
  const { calls, answer } = await ask(SAMPLE_FILES, 'What did Inkwhistle say in our last call?');
  expect(calls).toEqual([
    reads('call-transcripts'),
    'search_calls Inkwhistle',
    'get_transcript call-39',
    reads('call-transcripts/references/objections.md'),
  ]);
  expect(answer).toContain('The drivers hated it');
});

test('it leaves alone the tools of a skill that it read for another message', async () => {
  const { calls } = await ask(
    SAMPLE_FILES,
    '/meeting-prep for Ottercrumb',
    'What do the plans cost? Any pricing?',
  );
  expect(calls).toEqual([reads('parcelwing-docs'), reads('parcelwing-docs/references/plans.md')]);
});

test('it reads nothing that it was given up front, or has read before', async () => {
  const files = workspaceOf({ skills: { alpha: 'one' }, tools: ['one'] });
  expect((await ask(files, 'alpha work', 'more alpha work')).calls).toEqual(['one more alpha work']);
  const eager = workspaceOf({ agent: { disclosure: 'eager' }, skills: { alpha: '' } });
  expect(await ask(eager, 'alpha work')).toEqual({
    calls: [],
    answer: expect.stringContaining('already had'),
  });
});

test('it says so when nothing matches', async () => {
  const { calls, answer } = await ask(SAMPLE_FILES, 'Hello there');
  expect(calls).toEqual([]);
  expect(answer).toMatch(/so I read none.*`meeting-prep`/);
});

test.each([
  ['resources', 0, 'execute cd /skills/delivery-quote/ && bash scripts/quote.sh Ottercrumb 40'],
  ['cache', 2, 'get_transcript call-41'],
  ['pinning', 0, 'get_account Ottercrumb'],
  ['labels-and-roles', 0, 'update_account Ottercrumb won'],
])('it can take over the lesson %s', async (slug, step, last) => {
  const { files, steps } = LESSONS.find((lesson) => lesson.slug === slug);
  expect((await ask(files, steps[step].action.message)).calls).toContain(last);
});

describe('Chinese', () => {
  const files = workspaceOf({
    tools: ['find_order'],
    files: {
      '/skills/refunds/SKILL.md': skillFile('refunds', {
        description: '处理退款申请。当用户想要退款或退货时使用。',
        tools: 'find_order',
        body: '先调用find_order查找订单。\n运费问题请阅读references/运费.md。\n退款期限请阅读references/期限.md。',
      }),
      '/skills/refunds/references/期限.md': '# 期限\n\n换货不限时间。\n\n退款期限是三十天。\n',
      '/skills/周报/SKILL.md': skillFile('周报', { description: '整理本周的工作。当用户需要总结时使用。' }),
    },
  });

  test('it picks the skill, tool and reference, and answers in Chinese', async () => {
    const { calls, answer } = await ask(files, '订单「A17」的退款期限是多久？');
    expect(calls).toEqual([reads('refunds'), 'find_order A17', reads('refunds/references/期限.md')]);
    expect(answer).toMatch(/^与你的消息最匹配的技能是 `refunds`/);
    expect(answer).toContain('退款期限是三十天。');
    expect(answer).not.toContain('换货');
  });

  test('it finds names with no spaces around them', async () => {
    expect((await ask(files, '请写周报')).calls).toEqual([reads('周报')]);
    expect((await ask(SAMPLE_FILES, '先读call-transcripts，再为Ottercrumb调用search_calls。')).calls).toEqual(
      [reads('call-transcripts'), 'search_calls Ottercrumb'],
    );
  });

  test('words that say nothing match nothing', async () => {
    const { calls, answer } = await ask(files, '用户需要使用什么？');
    expect(calls).toEqual([]);
    expect(answer).toContain('没有读取技能');
  });
});

test.each([
  ['Ottercrumb’s next meeting, please', 'Ottercrumb'],
  ['What’s in the CRM for Inkwhistle?', 'Inkwhistle'],
  ['Ottercrumb 上次说了什么？', 'Ottercrumb'],
  ['Look up "big blue vans"', 'big blue vans'],
])('the subject of “%s” is %s', (message, customer) => {
  const inputSchema = { properties: { customer: { type: 'string' } } };
  expect(guessArguments({ inputSchema }, message)).toEqual({ customer });
});

test('a message stays one word in a command, and a command with a gap is not run', () => {
  expect(fillCommand('sh a.sh <who> [--all]', `Do "it's; rm x"`)).toBe(`sh a.sh 'it'\\''s; rm x'`);
  expect(fillCommand('sh a.sh <who> <count>', 'Do it for Ottercrumb')).toBeUndefined();
});

test('every turn ends with an answer, whatever the message', async () => {
  const words = [
    '/meeting-prep',
    'call',
    'search_calls',
    'call-transcripts',
    'API',
    'Ottercrumb',
    '调用',
    '```',
    '"',
  ];
  const message = fc.array(fc.oneof(fc.constantFrom(...words), fc.string({ unit: 'grapheme' })), {
    maxLength: 6,
  });
  await fc.assert(
    fc.asyncProperty(message, async (parts) => {
      expect((await ask(SAMPLE_FILES, `${parts.join(' ')} ?`)).answer).not.toBe('');
    }),
    { seed: 7, numRuns: 60 },
  );
});
