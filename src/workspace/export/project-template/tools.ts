import { tool, type StructuredTool } from '@langchain/core/tools';
import { config, type ToolConfig } from './config.ts';

/** Every tool, by name. They answer with the sample data in `agent.json`: put real ones in their place. */
export const tools = new Map<string, StructuredTool>(
  config.tools.map((entry) => [entry.name, mockTool(entry)]),
);

function mockTool({ name, description, inputSchema, cases, answer: otherwise }: ToolConfig): StructuredTool {
  const respond = (input: unknown): string => {
    const answer = cases.find(({ when }) => holds(when, input))?.answer ?? otherwise;
    if ('run' in answer) throw new Error(`${name} is not implemented. In Skillscope it ran: ${answer.run}`);
    if ('error' in answer) throw new Error(answer.error);
    return typeof answer.result === 'string' ? answer.result : JSON.stringify(answer.result ?? null);
  };
  return tool(respond, { name, description, schema: inputSchema });
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Whether `input` has everything that `when` has, in any letter case. */
function holds(when: unknown, input: unknown): boolean {
  if (!isObject(when)) return !isObject(input) && String(when).toLowerCase() === String(input).toLowerCase();
  if (!isObject(input) || (Array.isArray(when) && when.length !== input.length)) return false;
  return Object.keys(when).every((key) => holds(when[key], input[key]));
}
