import type { Tool, ToolSpec } from '../agent/tool.ts';
import { runScript } from './execute.ts';

/** Objects match on the keys that `wanted` has. Text ignores letter case, as models vary it freely. */
export function matchesInput(wanted: unknown, given: unknown): boolean {
  if (typeof wanted !== 'object' || wanted === null) {
    return typeof given !== 'object' || given === null
      ? String(wanted).toLowerCase() === String(given).toLowerCase()
      : false;
  }
  if (typeof given !== 'object' || given === null) return false;
  if (Array.isArray(wanted) && wanted.length !== (given as unknown[]).length) return false;
  return Object.entries(wanted).every(([key, value]) =>
    matchesInput(value, (given as Record<string, unknown>)[key]),
  );
}

export const workspaceTool = ({ definition, path, cases, answer: otherwise }: ToolSpec): Tool => ({
  definition,
  path,
  async run(input, context) {
    const answer = cases.find(({ when }) => matchesInput(when, input))?.answer ?? otherwise;
    if ('run' in answer) return runScript({ command: answer.run, stdin: JSON.stringify(input) }, context);
    if ('error' in answer) return { text: answer.error, isError: true };
    return {
      text: typeof answer.result === 'string' ? answer.result : JSON.stringify(answer.result ?? null),
    };
  },
});
