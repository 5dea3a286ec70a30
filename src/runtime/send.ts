import type { Host } from '../agent/agent.ts';
import type { TurnEnd } from '../agent/events.ts';
import { runTurn } from '../agent/loop.ts';
import { applySkills, pinSkill } from '../agent/skills-middleware.ts';
import type { Thread } from '../agent/thread.ts';

/** The distinct `/name` words that open a message. A word with a second slash is a path, and ends them. */
export function leadingPins(text: string): string[] {
  const words = /^\s*(?:\/[^\s/]+(?:\s+|$))+/.exec(text)?.[0].match(/[^\s/]+/g) ?? [];
  return [...new Set(words)];
}

/** Sends a message as typed, after which come its pins. If the agent cannot load, it rejects and adds nothing. */
export async function sendMessage(thread: Thread, text: string, host: Host): Promise<TurnEnd> {
  const agent = await host.loadAgent();
  await applySkills(thread, agent, host.takeRefresh?.());
  thread.append({ type: 'message', text: text.toWellFormed() });
  for (const name of leadingPins(text)) await pinSkill(thread, agent, name);
  return runTurn(thread, host);
}
