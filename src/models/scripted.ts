import type { Prompt } from '../agent/layers.ts';
import type { Model, ModelSetup, Reply } from '../agent/model.ts';
import type { JsonObject } from '../agent/tool.ts';

/** One reply: some text, some tool calls, or both. */
export interface Step {
  say?: string;
  call?: [name: string, input: JsonObject][];
}

export function replyFrom({ say, call = [] }: Step, prompt: Prompt): Reply {
  // The history only grows, so its length makes ids that are unique within the thread.
  const calls = call.map(([name, input], index) => ({
    type: 'call' as const,
    id: `sim_${prompt.length}_${index}`,
    name,
    input,
  }));
  return {
    parts: [...(say ? [{ type: 'text' as const, text: say }] : []), ...calls],
    stop: calls.length > 0 ? 'tool-use' : 'done',
  };
}

/** Plays `steps` in order, one for each call. Steps may be pushed onto the list as it runs. */
export const scriptedModel = (setup: ModelSetup, steps: Step[]): Model => ({
  setup,
  source: 'scripted',
  call(prompt) {
    const step = steps.shift();
    return step
      ? Promise.resolve(replyFrom(step, prompt))
      : Promise.reject(new Error('The script has no more replies.'));
  },
});
