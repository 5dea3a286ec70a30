import { bindingOf } from '../agent/disclosure.ts';
import { formatDefinition } from '../agent/prompt-builder.ts';
import type { ThreadState } from '../agent/thread-state.ts';
import { compareText } from '../skills/text.ts';
import { formatNames } from './format.ts';
import { tokensOfBytes } from './tokens.ts';

/** Something that the thread knows of and the model has not been shown. */
export interface HeldBack {
  kind: 'instructions' | 'tool';
  name: string;
  path?: string;
  /** What would bring it into the prompt, or what keeps it out. */
  reason: string;
  tokens: number;
}

/** For each tool, the skills that bind it. */
export function bindersOf(state: ThreadState): Map<string, string[]> {
  const binders = new Map<string, string[]>();
  for (const skill of state.catalog.values()) {
    if (skill.includeTools.length === 0) continue;
    const { allowed, denied } = bindingOf(skill, state);
    for (const name of [...allowed, ...denied]) {
      if (!binders.has(name)) binders.set(name, []);
      binders.get(name)!.push(skill.name);
    }
  }
  return binders;
}

const found = new WeakMap<ThreadState, HeldBack[]>();

export function heldBack(state: ThreadState): HeldBack[] {
  if (found.has(state)) return found.get(state)!;
  const { setup, tools, disclosed, catalog, active, upFront } = state;
  const binders = bindersOf(state);
  const items: HeldBack[] = [];
  for (const [name, tool] of [...tools].sort(([a], [b]) => compareText(a, b))) {
    const denied = setup?.denied.includes(name);
    if (tool.builtIn || (!denied && (disclosed.has(name) || setup?.always.includes(name)))) continue;
    const skills = binders.get(name);
    const reason = denied
      ? `not for the role ${setup?.role}`
      : skills
        ? `comes with ${formatNames(skills, 2)}`
        : 'no skill binds it';
    items.push({
      kind: 'tool',
      name,
      path: tool.path,
      reason,
      tokens: tokensOfBytes(formatDefinition(tool).length),
    });
  }
  for (const { name, path, hidden, bodyBytes } of catalog.values()) {
    if (active.has(path) || (upFront && !hidden)) continue;
    items.push({
      kind: 'instructions',
      name,
      path,
      reason: hidden ? 'only if pinned' : 'not read',
      tokens: tokensOfBytes(bodyBytes),
    });
  }
  found.set(state, items);
  return items;
}
