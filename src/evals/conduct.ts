import type { ToolOutcome } from '../agent/events.ts';
import { callsOf, textOf } from '../agent/model.ts';
import type { JsonObject } from '../agent/tool.ts';
import { inputOf } from '../analysis/cache.ts';
import { skillUses } from '../analysis/compare/skill-uses.ts';
import type { ThreadView } from '../analysis/thread-view.ts';
import { sum } from '../analysis/tokens.ts';

export type ToolUse = ToolOutcome & { input: JsonObject };

/** What the agent did in a thread, as far as tests ask about it. */
export interface Conduct {
  skills: string[];
  /** In order, with those that the gate refused. */
  tools: ToolUse[];
  /** The text of the last reply. */
  answer: string;
  /** Input and output, summed over every call. */
  tokens: number;
}

export function conductOf(view: ThreadView): Conduct {
  const { events, calls } = view;
  const inputs = new Map<string, JsonObject>();
  const tools: ToolUse[] = [];
  for (const event of events) {
    if (event.type === 'call-end') for (const { id, input } of callsOf(event.reply)) inputs.set(id, input);
    if (event.type === 'tool-end') tools.push({ ...event, input: inputs.get(event.id) ?? {} });
  }
  const uses = skillUses(view, { message: '', start: 0, end: events.length });
  const lastReply = calls.at(-1)?.reply;
  return {
    skills: [...new Set(uses.map(({ skill }) => skill.name))],
    tools,
    answer: lastReply ? textOf(lastReply) : '',
    tokens: sum(calls.filter(({ reply }) => reply).map(({ usage }) => inputOf(usage) + usage.output)),
  };
}
