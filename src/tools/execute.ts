import type { ToolContext, ToolOutput } from '../agent/tool.ts';
import { defineTool, STRING } from './define.ts';

export async function runScript(
  request: { command: string; stdin?: string },
  context: ToolContext,
): Promise<ToolOutput> {
  const { runCommand } = await import('./sandbox/run-command.ts');
  const { stdout, stderr, exitCode, revisions, used } = await runCommand(request, context);
  const parts = [stdout, stderr && `[stderr]\n${stderr}`, exitCode === 0 ? '' : `[exit code ${exitCode}]`];
  const text = parts
    .map((part) => part.trimEnd())
    .filter(Boolean)
    .join('\n');
  return { text, isError: exitCode !== 0, revisions, used };
}

export const execute = defineTool<{ command: string }>(
  'execute',
  'Run a shell command in /scratch/. It has python3 and node, and no network.',
  { required: { command: STRING } },
  ({ command }, context) => runScript({ command }, context),
);
