// deepagents, on the same files and the same fake API as our own loop.
import { ChatAnthropic } from '@langchain/anthropic';
import { tool } from '@langchain/core/tools';
import { MemorySaver } from '@langchain/langgraph';
import { createDeepAgent, createSkillsMiddleware, FilesystemBackend, StateBackend } from 'deepagents';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { KEY, type FakeApi } from './fake-api.ts';

/**
 * `resolve` gives the tool names that an `include_tools` entry stands for. With `store: 'state'` the files and the
 * thread live in checkpointed state; with `'disk'` the files are in a temporary folder and the thread is not saved.
 */
export function startPeer(api: FakeApi, contents: Record<string, string>, options) {
  const {
    model = 'claude-sonnet-5-6',
    sources = ['/skills/'],
    resolve = (name) => [name],
    store = 'disk',
  } = options;
  const rootDir = mkdtempSync(join(tmpdir(), 'skillscope-peer-'));
  const backend =
    store === 'disk' ? new FilesystemBackend({ rootDir, virtualMode: true }) : new StateBackend();
  const schema = { type: 'object', properties: { query: { type: 'string' } } };
  const toolNamed = (name) => tool(() => `RAN_${name}`, { name, description: `Test tool ${name}`, schema });
  const agent = createDeepAgent({
    model: new ChatAnthropic({
      model,
      apiKey: KEY,
      anthropicApiUrl: api.url,
      streaming: true,
      maxRetries: 0,
    }),
    backend,
    middleware: [
      createSkillsMiddleware({ backend, sources, tools: (entry) => resolve(entry).map(toolNamed) }),
    ],
    ...(store === 'state' && { checkpointer: new MemorySaver() }),
  });
  let carried = { messages: [] };
  let next = {};

  const peer = {
    write(files: Record<string, string>) {
      for (const [path, content] of Object.entries(files).filter(([path]) => path.startsWith('/skills/'))) {
        if (store === 'disk') {
          mkdirSync(dirname(join(rootDir, path)), { recursive: true });
          writeFileSync(join(rootDir, path), content);
        } else {
          const now = new Date().toISOString();
          (next.files ??= {})[path] = {
            content,
            mimeType: 'text/markdown',
            created_at: now,
            modified_at: now,
          };
        }
      }
    },
    refresh: () => void (next.skillsMetadata = null),
    async send(content: string, ...replies) {
      api.replies.push(...replies);
      const pinnedSkills = content.match(/(?<=^\/)\S+/) ?? [];
      const input = {
        ...carried,
        ...next,
        pinnedSkills: [...pinnedSkills],
        messages: [...carried.messages, { role: 'user', content }],
      };
      next = {};
      const { messages, skillsMetadata } = await agent.invoke(input, {
        recursionLimit: 10_000,
        configurable: { thread_id: 'thread' },
      });
      if (store === 'disk') carried = { messages, skillsMetadata };
    },
    close: () => rmSync(rootDir, { recursive: true }),
  };
  peer.write(contents);
  return peer;
}
