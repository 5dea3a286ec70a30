import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { prepareProject } from '../../src/workspace/export/deepagents-project.ts';
import { writeZip } from '../../src/workspace/export/write-zip.ts';
import { KEY, startFakeApi } from '../support/fake-api.ts';
import { harness } from '../support/harness.ts';
import { offeredIn } from '../support/messages-rules.ts';
import { read, skillFile, workspaceOf } from '../support/workspaces.ts';
import { unzip } from '../support/zips.ts';

const TOOLS = ['clock', 'search', 'crm_get', 'crm_update', 'lookup'];
const CONTENTS = workspaceOf({
  agent: {
    instructions: 'INSTRUCTION_1 `${process.exit(1)}` */ "',
    sources: ['/skills/', '/team/'],
    tools: ['clock'],
    labels: { crm: ['crm_*'] },
    roles: { rep: { deny: ['crm_update'] }, manager: {} },
    role: 'rep',
  },
  skills: { calls: 'search', accounts: 'clock' },
  tools: TOOLS,
  files: {
    // deepagents would skip this file twice over, and bind nothing of the list.
    '/team/accounts/skill.md': skillFile('accounts', {
      description: 'Use when: DESC_team',
      tools: '[crm, lookup]',
    }),
    '/tools/lookup.yaml':
      'description: Looks up\ncases: [{ when: { who: Acme }, result: { id: RAN_case } }, { when: { who: x }, error: RAN_error }]\nresult: RAN_default',
  },
});

const lookUp = (who) => ['lookup', { who }];
const TURNS = [
  [
    'Search',
    { call: [['search', {}]] },
    { call: [read('calls')] },
    { call: [['search', {}]] },
    { say: 'One.' },
  ],
  [
    '/accounts Update it',
    {
      call: [
        ['crm_get', {}],
        ['crm_update', {}],
        lookUp('ACME'),
        lookUp('x'),
        lookUp('y'),
        ['clock', { query: 1 }],
      ],
    },
    { say: 'Two.' },
  ],
];

async function exported(contents, withFixes = true) {
  const { files, reader } = await harness(contents);
  return prepareProject({ ...(await reader.read()), files, name: 'Sales team' }, withFixes);
}

async function observe(play) {
  const api = await startFakeApi({ thinking: false });
  await play(api).finally(api.close);
  expect(api.faults).toEqual([]);
  const markers = (value, pattern) => [...new Set(JSON.stringify(value).match(pattern))].sort();
  return api.calls.map(({ body }) => ({
    system: markers(body.system, /(DESC|INSTRUCTION)_\w+/g),
    offered: TOOLS.filter((name) => offeredIn(body).includes(name)),
    seen: markers(body.messages, /(BODY|RAN)_\w+/g),
  }));
}

test.each([
  ['its own role', undefined, ['clock', 'search', 'crm_get', 'lookup']],
  ['another role', 'manager', TOOLS],
])('the project, run as %s, discloses what the playground does', async (_, role, offeredAtLast) => {
  const root = mkdtempSync(join(tmpdir(), 'skillscope-project-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const zip = await writeZip((await exported(CONTENTS)).contents);
  for (const [path, bytes] of Object.entries(unzip(await zip.arrayBuffer()))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), bytes);
  }
  const cwd = join(root, 'sales-team');
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');

  const theirs = await observe(async (api) => {
    api.replies.push(...TURNS.flatMap(([, ...replies]) => replies));
    const command = ['--import', 'tsx', 'src/main.ts', ...(role ? ['--role', role] : [])];
    const env = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: api.url };
    const running = promisify(execFile)(process.execPath, command, { cwd, env });
    running.child.stdin.end(TURNS.map(([message]) => `${message}\n`).join(''));
    expect((await running).stdout).toBe('One.\nTwo.\n');
  });
  const ours = await observe(async (api) => {
    const playground = await harness(CONTENTS, api);
    playground.choose({ role });
    for (const turn of TURNS) await playground.send(...turn);
  });
  expect(theirs).toEqual(ours);
  expect(theirs[0]).toEqual({
    system: ['DESC_calls', 'DESC_team', 'INSTRUCTION_1'],
    offered: ['clock'],
    seen: [],
  });
  expect(theirs.at(-1).offered).toEqual(offeredAtLast);
  expect(theirs.at(-1).seen).toEqual(expect.arrayContaining(['RAN_case', 'RAN_error', 'RAN_default']));
});

test('the project pins the versions that it is tested on', async () => {
  const manifest = JSON.parse(
    Buffer.from((await exported(CONTENTS)).contents.get('/sales-team/package.json')),
  );
  for (const [name, version] of Object.entries(manifest.dependencies)) {
    expect(version).toBe(JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).version);
  }
});

test('what will not work there is said first', async () => {
  const contents = { ...CONTENTS, '/tools/search.yaml': 'run: ls', '/tools/clock.yaml': '[' };
  const { warnings, fixes } = await exported(contents, false);
  expect(warnings.map(({ about }) => about)).toEqual(['/tools/clock.yaml', 'search', 'accounts']);
  expect(fixes.map(({ about }) => about)).toEqual(['accounts', 'accounts', 'accounts']);
  await expect(exported({ ...CONTENTS, '/agent.yaml': 'roles: [' })).rejects.toThrow(
    'agent.yaml cannot be read',
  );
});
