import type { JsonObject, Tool, ToolContext, ToolOutput } from '../agent/tool.ts';

export const STRING = { type: 'string' };

/** The gate checks input against the schema before `run`, which is what makes `Input` true. */
export function defineTool<Input>(
  name: string,
  description: string,
  { required, optional = {} }: { required: JsonObject; optional?: JsonObject },
  run: (input: Input, context: ToolContext) => Promise<ToolOutput>,
): Tool {
  const inputSchema = {
    type: 'object',
    properties: { ...required, ...optional },
    required: Object.keys(required),
  };
  return {
    definition: { name, description, inputSchema },
    run: (input, context) => run(input as Input, context),
  };
}
