import type { Skill } from '../skills/skill.ts';
import { compareText } from '../skills/text.ts';
import { resolveEntry } from './access.ts';
import type { DisclosureCause, EventData } from './events.ts';
import { activeSkills, type ThreadState } from './thread-state.ts';

export interface Binding {
  allowed: string[];
  denied: string[];
  /** Entries that are neither a tool nor a label with tools. */
  unresolved: string[];
}

export function bindingOf(skill: Skill, { setup, tools }: Pick<ThreadState, 'setup' | 'tools'>): Binding {
  const resolve = (entry: string): string[] => resolveEntry(entry, setup?.labels ?? [], tools);
  const names = [...new Set(skill.includeTools.flatMap(resolve))].filter((name) => !tools.get(name)?.builtIn);
  return {
    allowed: names.filter((name) => !setup?.denied.includes(name)).sort(compareText),
    denied: names.filter((name) => setup?.denied.includes(name)),
    unresolved: skill.includeTools.filter((entry) => resolve(entry).length === 0),
  };
}

/** States that need no events. Most calls leave the state as it was, and up front there are many skills to go through. */
const settled = new WeakSet<ThreadState>();

/**
 * The events that bring the disclosed tools in line with the active skills.
 * `change` names what else has just happened, for skills that were active before it.
 */
export function planDisclosure(state: ThreadState, change?: 'refresh' | 'settings'): EventData[] {
  if (settled.has(state)) return [];
  const { setup, disclosed, active, upFront } = state;
  const given = upFront ? [...state.catalog.values()].filter(({ hidden }) => !hidden) : [];
  const wanted = new Set<string>();
  const events: EventData[] = [];

  for (const skill of new Set([...given, ...activeSkills(state)])) {
    const { allowed, denied, unresolved } = bindingOf(skill, state);
    const tools = allowed.filter(
      (name) => !wanted.has(name) && !disclosed.has(name) && !setup?.always.includes(name),
    );
    for (const name of allowed) wanted.add(name);
    const cause: DisclosureCause = upFront ? 'eager' : (change ?? active.get(skill.path)!.cause);
    if (tools.length > 0) events.push({ type: 'disclose', tools, skill: skill.name, cause });

    const reported = state.undisclosed.get(skill.name) ?? { denied: [], unresolved: [] };
    if (String([reported.denied, ' ', reported.unresolved]) !== String([denied, ' ', unresolved])) {
      events.push({ type: 'undisclosed', skill: skill.name, unresolved, denied });
    }
  }

  const causeOf = (name: string): string =>
    !state.tools.has(name) ? 'undefined' : setup?.denied.includes(name) ? 'role' : 'unbound';
  const gone = [...disclosed.keys()].filter((name) => !wanted.has(name));
  const withdrawals = (['role', 'unbound', 'undefined'] as const)
    .map((cause) => ({
      type: 'withdraw' as const,
      cause,
      tools: gone.filter((name) => causeOf(name) === cause),
    }))
    .filter(({ tools }) => tools.length > 0);
  if (withdrawals.length + events.length === 0) settled.add(state);
  return [...withdrawals, ...events];
}
