// The code at the end of each lesson, run as it is printed: on the lesson's files, in deepagents, against the fake API.
import * as anthropic from '@langchain/anthropic';
import { tool } from '@langchain/core/tools';
import { MemorySaver } from '@langchain/langgraph';
import * as deepagents from 'deepagents';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import * as zod from 'zod';
import { LESSONS } from '../../src/lessons/lessons.ts';
import { KEY, startFakeApi } from '../support/fake-api.ts';
import { read, skillFile } from '../support/workspaces.ts';

const AsyncFunction = (async () => {}).constructor;
const DONE = { say: 'Done.' };

/** Gives each request as text. */
async function runCode(slug: string, replies, extra = {}) {
  const { files, port } = LESSONS.find((lesson) => lesson.slug === slug);
  const api = await startFakeApi();
  const workspaceFolder = mkdtempSync(join(tmpdir(), 'skillscope-lesson-'));
  onTestFinished(() => (api.close(), rmSync(workspaceFolder, { recursive: true })));
  const write = (path, text) => {
    mkdirSync(dirname(join(workspaceFolder, path)), { recursive: true });
    writeFileSync(join(workspaceFolder, path), text);
  };
  for (const [path, text] of Object.entries(files)) write(path, text);
  api.replies.push(...replies);

  const connect = (model, options = {}) =>
    new anthropic.ChatAnthropic({
      ...options,
      model,
      apiKey: KEY,
      anthropicApiUrl: api.url,
      streaming: true,
      maxRetries: 0,
    });
  const named = (name) =>
    tool(() => `RAN_${name}`, { name, description: `TOOL_${name}`, schema: zod.object({}) });
  const scope = {
    ...deepagents,
    z: zod.z,
    ChatAnthropic: function (model, options) {
      return connect(model, options);
    },
    workspaceFolder,
    model: connect('claude-sonnet-5-6'),
    backend: new deepagents.FilesystemBackend({ rootDir: workspaceFolder, virtualMode: true }),
    checkpointer: new MemorySaver(),
    messages: [{ role: 'user', content: 'Hello' }],
    searchCalls: named('search_calls'),
    getTranscript: named('get_transcript'),
    getAccount: named('get_account'),
    updateAccount: named('update_account'),
    changeSkills: () => write('/skills/added/SKILL.md', skillFile('added')),
    ...extra,
  };
  await AsyncFunction(
    ...Object.keys(scope),
    `{${port.code.replace(/^import .*$/gm, '')}}`,
  )(...Object.values(scope));
  expect(api.faults).toEqual([]);
  const bodies = api.calls.map(({ body }) => body);
  const holds = (text) => bodies.map((body) => JSON.stringify(body).includes(text));
  return { bodies, holds, exists: (path) => existsSync(join(workspaceFolder, path)) };
}

test('three levels', async () => {
  const { holds } = await runCode('three-levels', [{ call: [read('parcelwing-docs')] }, DONE]);
  expect(holds('Answers product questions')).toEqual([true, true]);
  expect(holds('FULL_INSTRUCTIONS_ONLY_AFTER_READ')).toEqual([false, true]);
});

test('resources', async () => {
  const { bodies } = await runCode('resources', [DONE]);
  expect(bodies[0].tools.map(({ name }) => name)).toContain('execute');
});

test('bound tools', async () => {
  const search = { call: [['search_calls', {}]] };
  const { holds } = await runCode('bound-tools', [
    search,
    { call: [read('call-transcripts')] },
    search,
    DONE,
  ]);
  expect(holds('TOOL_search_calls')).toEqual([false, false, true, true]);
  expect(holds('RAN_search_calls')).toEqual([false, false, false, true]);
});

test('the cache', async () => {
  const { holds, bodies } = await runCode('cache', [{ call: [read('call-transcripts')] }, DONE]);
  expect(holds('TOOL_search_calls')).toEqual([false, true]);
  expect(bodies[1].tools).toEqual(bodies[0].tools);
});

test('pinning', async () => {
  expect((await runCode('pinning', [DONE])).holds('read in the lift')).toEqual([true]);
});

test('refresh', async () => {
  expect((await runCode('refresh', [DONE, DONE])).holds('DESC_added')).toEqual([false, true]);
});

test.each(['rep', 'manager'])('labels and roles, as a %s', async (role) => {
  const { holds } = await runCode('labels-and-roles', [{ call: [read('close-deal')] }, DONE], { role });
  expect(holds('TOOL_get_account')).toEqual([false, true]);
  expect(holds('TOOL_update_account')).toEqual([false, role === 'manager']);
});

test('scale and governance', async () => {
  const write = (file_path) => ['write_file', { file_path, content: 'x' }];
  const { holds, exists } = await runCode('scale', [
    { call: [write('/skills/a.md'), write('/notes.md')] },
    DONE,
  ]);
  expect([holds('payroll-policy')[0], holds('meeting-prep')[0]]).toEqual([true, true]);
  expect([exists('/skills/a.md'), exists('/notes.md')]).toEqual([false, true]);
});
