import { fileURLToPath } from 'node:url';
import { ChatAnthropic } from '@langchain/anthropic';
import type { StructuredTool } from '@langchain/core/tools';
import { isGraphBubbleUp, MemorySaver } from '@langchain/langgraph';
import { createDeepAgent, createSkillsMiddleware, FilesystemBackend } from 'deepagents';
import { createMiddleware, ToolMessage } from 'langchain';
import { config } from './config.ts';
import { tools } from './tools.ts';

const labels = new Map(Object.entries(config.labels));
const roles = new Map(Object.entries(config.roles));

/** A tool that throws, or is given bad input, would end the run. This tells the model instead. */
const reportToolErrors = createMiddleware({
  name: 'ReportToolErrors',
  async wrapToolCall(request, handler) {
    try {
      return await handler(request);
    } catch (error) {
      if (isGraphBubbleUp(error)) throw error;
      return new ToolMessage({ status: 'error', content: String(error), tool_call_id: request.toolCall.id! });
    }
  },
});

/** Returns a function that sends a message on one thread, and resolves to the reply. */
export function startThread(role = config.role): (message: string) => Promise<string> {
  const allowed = role === undefined ? [...tools.keys()] : roles.get(role);
  if (!allowed) throw new Error(`The role ${role} is unknown. Roles: ${[...roles.keys()].join(', ')}.`);
  const forRole = (names: readonly string[]): StructuredTool[] =>
    names.filter((name) => allowed.includes(name)).flatMap((name) => tools.get(name) ?? []);

  // The agent reads and writes below `files/`, and nowhere else.
  const rootDir = fileURLToPath(new URL('../files', import.meta.url));
  const backend = new FilesystemBackend({ rootDir, virtualMode: true });
  const skills = createSkillsMiddleware({
    backend,
    sources: config.sources,
    // Called for each `include_tools` entry of a skill that has been read or pinned.
    tools: (entry) => forRole(tools.has(entry) ? [entry] : (labels.get(entry) ?? [])),
  });
  const agent = createDeepAgent({
    model: new ChatAnthropic({ model: config.model }),
    systemPrompt: config.instructions,
    backend,
    tools: forRole(config.always),
    middleware: [reportToolErrors, skills],
    checkpointer: new MemorySaver(),
  });

  return async (message) => {
    // Leading `/name` words pin skills.
    const pinnedSkills = (/^\s*(\/\S+\s*)+/.exec(message)?.[0].match(/\S+/g) ?? []).map((word) =>
      word.slice(1),
    );
    const { messages } = await agent.invoke(
      { messages: [{ role: 'user', content: message }], pinnedSkills },
      { configurable: { thread_id: 'main' } },
    );
    return messages.at(-1)?.text ?? '';
  };
}
