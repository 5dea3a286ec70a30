// deepagents and Skillscope run the same skill against the same fake, and their requests are compared.
import { ChatOpenAI } from '@langchain/openai';
import { createDeepAgent, createSkillsMiddleware, StateBackend } from 'deepagents';
import { tool } from 'langchain';
import { expect, test } from 'vitest';
import { KEY, startFakeApi } from '../support/fake-api.ts';
import { harness } from '../support/harness.ts';
import { offeredIn } from '../support/responses-rules.ts';
import { read, skillFile, toolFile, workspaceOf } from '../support/workspaces.ts';

const TOOLS = ['lookup', 'update'];
const REPLIES = [{ call: [read('crm')] }, { call: [['lookup', { query: 'Acme' }]] }, { say: 'Done.' }];

async function runDeepagents(api, model) {
  const tools = TOOLS.map((name) => {
    const { description, input_schema: schema, result } = JSON.parse(toolFile(name));
    return tool(() => result, { name, description, schema });
  });
  const backend = new StateBackend();
  const agent = createDeepAgent({
    model: new ChatOpenAI({ model, apiKey: KEY, useResponsesApi: true, configuration: { baseURL: api.url } }),
    backend,
    middleware: [createSkillsMiddleware({ backend, sources: ['/skills/'], tools })],
  });
  const now = new Date().toISOString();
  const file = {
    content: skillFile('crm', { tools: TOOLS.join(' ') }),
    mimeType: 'text/markdown',
    created_at: now,
    modified_at: now,
  };
  api.replies.push(...REPLIES);
  await agent.invoke({
    messages: [{ role: 'user', content: 'Find Acme' }],
    files: { '/skills/crm/SKILL.md': file },
  });
}

/** Everything but each side's own prompt and built-in tools. */
const shapeOf = ({ body }) => ({
  items: body.input.slice(1).map(({ type, role }) => [type, role]),
  offered: offeredIn(body).filter((name) => TOOLS.includes(name)),
  additions: body.input
    .filter(({ type }) => type === 'additional_tools')
    .map((item) => ({ ...item, tools: item.tools.map((added) => ({ ...added, strict: undefined })) })),
});

test.each([
  ['gpt-6.1-sol', 2],
  ['gpt-4.1', 2],
  ['gpt-6.1-terra', 0],
])('%s is told of bound tools just as deepagents tells it', async (model, additions) => {
  const api = await startFakeApi();
  try {
    await runDeepagents(api, model);
    const theirs = api.calls.splice(0);
    const run = await harness(
      workspaceOf({ agent: { model }, skills: { crm: TOOLS.join(' ') }, tools: TOOLS }),
      api,
    );
    await run.send('Find Acme', ...REPLIES);

    expect(api.faults).toEqual([]);
    expect(api.calls.map(shapeOf)).toEqual(theirs.map(shapeOf));
    expect(shapeOf(theirs[2])).toMatchObject({ offered: TOOLS, additions: { length: additions } });
  } finally {
    api.close();
  }
});
