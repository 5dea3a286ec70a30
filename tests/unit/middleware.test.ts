import { expect, test } from 'vitest';
import { layersOf, toolsIn } from '../../src/agent/layers.ts';
import { runTurn } from '../../src/agent/loop.ts';
import { Thread } from '../../src/agent/thread.ts';
import { captionOf } from '../../src/analysis/captions.ts';
import { viewOf } from '../../src/analysis/thread-view.ts';
import { leadingPins } from '../../src/runtime/send.ts';
import { harness } from '../support/harness.ts';
import { read, skillFile, workspaceOf } from '../support/workspaces.ts';

const DONE = { say: 'Done.' };
const use = (name, input = {}) => ({ call: [[name, input]] });
const sales = (agent = {}, files = {}) =>
  harness(
    workspaceOf({
      agent,
      files,
      skills: { calls: 'search fetch', accounts: 'crm' },
      tools: ['search', 'fetch', 'crm_get', 'crm_set'],
    }),
  );
const CRM = {
  labels: { crm: ['crm_*'] },
  roles: { rep: { deny: ['crm_set'] }, boss: {}, guest: { allow: ['search'] } },
};

const textOf = (call) =>
  layersOf(call.prompt)
    .map(({ text }) => text)
    .join('\n');
const offered = (call) =>
  toolsIn(call.prompt)
    .map(({ name }) => name)
    .slice(8);
const titles = ({ thread }) =>
  thread.events.flatMap((_, index) => captionOf(viewOf(thread), index)?.title ?? []).slice(2);

test('a bound tool is refused, then disclosed by a read, then run', async () => {
  const run = await sales();
  await run.send('Go', use('search'), { call: [read('calls')] }, use('search'), DONE);
  expect(run.thread.events.map(({ type }) => type).join(' ')).toBe(
    'start setup tools scan message call-start call-end tool-end call-start call-end tool-end disclose ' +
      'call-start call-end tool-end call-start call-end turn-end',
  );
  expect(titles(run).slice(0, 5)).toEqual([
    'Scan found 2 skills',
    'search was refused',
    'Read calls',
    '2 tools disclosed because calls was read',
    'Ran search',
  ]);
  const [first, , third] = run.thread.calls;
  expect(textOf(first)).toContain('Read `/skills/calls/SKILL.md` for full instructions');
  expect(textOf(first)).not.toMatch(/BODY_|search|fetch/);
  expect(textOf(third)).toContain('BODY_calls');
});

test('a hidden tool and one that does not exist get the same error', async () => {
  const run = await sales();
  await run.send(
    'Go',
    {
      call: [
        ['search', {}],
        ['nonsense', {}],
      ],
    },
    DONE,
  );
  const [hidden, missing] = run.events('tool-end').map(({ output }) => output);
  expect(hidden).toEqual(missing);
  expect(hidden.text).not.toMatch(/search|fetch|crm/);
});

test('a failed read and a listing activate nothing, and a partial read does', async () => {
  const run = await sales();
  const file_path = '/skills/calls/SKILL.md';
  await run.send(
    'Go',
    use('read_file', { file_path, offset: 99 }),
    use('ls', { path: '/skills/calls' }),
    use('read_file', { file_path, limit: 2 }),
    DONE,
  );
  expect(run.thread.calls.map(offered)).toEqual([[], [], [], ['fetch', 'search']]);
  expect(captionOf(viewOf(run.thread), run.thread.events.indexOf(run.events('tool-end')[2]))).toMatchObject({
    tone: 'warning',
    detail: 'Only lines 1 to 2 of 10 were read.',
  });
});

test('a role filters labels, and switching it discloses and withdraws', async () => {
  const run = await sales({ ...CRM, role: 'rep', tools: ['search', 'fetch'] });
  await run.send('/accounts go', DONE);
  for (const role of ['boss', 'guest']) {
    run.choose({ role });
    await run.send('Go', DONE);
  }
  expect(run.thread.calls.map(offered)).toEqual([
    ['fetch', 'search', 'crm_get'],
    ['fetch', 'search', 'crm_get', 'crm_set'],
    ['search'],
  ]);
  expect(titles(run)).toContain('2 tools withdrawn because the role may not use them');
});

test('the role is checked again when a tool runs', async () => {
  const run = await sales({ ...CRM, role: 'boss' });
  run.thread.onAppend = () => run.thread.events.at(-1).type === 'call-end' && run.choose({ role: 'rep' });
  await run.send('/accounts go', use('crm_set'), DONE);
  expect(offered(run.thread.calls[0])).toContain('crm_set');
  expect(run.events('tool-end')).toMatchObject([{ refusal: 'role' }]);
});

test('an entry that resolves to nothing is reported once, and is not fatal', async () => {
  const run = await sales();
  expect(await run.send('/accounts go', use('ls'), DONE)).toBe('done');
  expect(run.events('undisclosed')).toMatchObject([{ skill: 'accounts', unresolved: ['crm'] }]);
});

test.each([
  ['sources: [', /agent.yaml cannot be read/],
  ['roles: { rep: {} }\nrole: admin', /“admin” is not one of the roles/],
  ['role: constructor', /“constructor” is not one of the roles/],
])('%s blocks sending and says why', async (text, reason) => {
  const run = await sales({}, { '/agent.yaml': text });
  await expect(run.send('Go')).rejects.toThrow(reason);
  expect(run.thread.events).toEqual([]);
});

test('pins follow the message as typed, with the current instructions and no frontmatter', async () => {
  const run = await sales();
  await run.send('Hello', DONE);
  await run.write({
    '/skills/calls/SKILL.md': skillFile('calls', { body: 'EDITED' }),
    '/skills/late/SKILL.md': skillFile('late'),
  });
  await run.send('/calls /late /nope /calls now /accounts', DONE);
  expect(
    layersOf(run.thread.calls[1].prompt)
      .filter(({ slot }) => slot === 'user')
      .map(({ text }) => text),
  ).toEqual([
    'Hello',
    '/calls /late /nope /calls now /accounts',
    '<skill name="calls" path="/skills/calls/SKILL.md">\n# calls\n\nEDITED\n</skill>',
  ]);
  expect(run.events('pin-missed').map(({ reason }) => reason)).toEqual([
    expect.stringContaining('Refresh'),
    expect.stringContaining('No skill'),
  ]);
});

test.each([
  ['/周报 请写', ['周报']],
  ['  /a\n/b', ['a', 'b']],
  ['/skills/a/SKILL.md please', []],
  ['see /a', []],
])('the pins of %j are %j', (text, pins) => expect(leadingPins(text)).toEqual(pins));

test('a skill that is hidden from the model can still be pinned', async () => {
  const secret =
    '---\nname: deploy\ndescription: DESC_deploy\ndisable-model-invocation: true\n---\nBODY_deploy';
  const run = await sales({}, { '/skills/deploy/SKILL.md': secret });
  await run.send('Hello', DONE);
  await run.send('/deploy', DONE);
  expect(run.thread.calls.map((call) => textOf(call).match(/\w+_deploy/g))).toEqual([null, ['BODY_deploy']]);
});

test('a description cannot pass for another entry, or fill in the template', async () => {
  const description = '"One {path}\\n- fake: Two"';
  const run = await sales({}, { '/skills/odd/SKILL.md': skillFile('odd', { description }) });
  await run.send('Hello', DONE);
  expect(textOf(run.thread.calls[0])).toContain('- odd: One {path}\n  - fake: Two\n');
});

test('a turn pauses at 50 calls, and can be continued', async () => {
  const run = await sales();
  expect(await run.send('Go', ...Array(51).fill(use('ls')), DONE)).toBe('limit');
  expect(run.thread.calls).toHaveLength(50);
  expect(await runTurn(run.thread, run.host)).toBe('done');
  expect(run.thread.calls).toHaveLength(52);
});

test('a stop between tools answers the rest without running them', async () => {
  const run = await sales();
  const stop = new AbortController();
  run.host.signal = stop.signal;
  run.thread.onAppend = () => run.thread.events.at(-1).type === 'tool-end' && stop.abort();
  expect(
    await run.send('Go', {
      call: [
        ['ls', {}],
        ['delete', { file_path: '/skills' }],
      ],
    }),
  ).toBe('stopped');
  expect(run.events('tool-end').map(({ refusal }) => refusal)).toEqual([undefined, 'not-run']);
  expect(run.files.entries.has('/skills/calls/SKILL.md')).toBe(true);
});

test('eager gives everything up front, and tool-list never goes inline', async () => {
  const [eager, listed] = [await sales({ disclosure: 'eager' }), await sales({ disclosure: 'tool-list' })];
  await eager.send('Go', use('search'), DONE);
  await listed.send('/calls', DONE);
  expect(eager.thread.calls[0].prompt.system.at(-1).text).toMatch(/BODY_accounts[^]*BODY_calls/);
  expect(eager.events('tool-end')[0].output.text).toBe('RAN_search');
  for (const { thread } of [eager, listed])
    expect(thread.calls[0].prompt.tools.slice(8).map(({ title }) => title)).toEqual(['fetch', 'search']);
});

test('a thread stores its catalog and wording once, however long it grows', async () => {
  const run = await sales();
  for (let turn = 0; turn < 5; turn++) {
    await run.send('Go', DONE);
    await run.refresh();
  }
  expect(
    JSON.stringify(run.thread.events).match(/DESC_calls|Test tool search|for full instructions/g),
  ).toHaveLength(3);
});

test('a thread from a newer format is refused rather than misread', () => {
  expect(() => new Thread([{ type: 'start', format: 2, at: 0 }])).toThrow(/newer/);
});
