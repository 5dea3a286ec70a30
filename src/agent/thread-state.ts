import { applyDiff, type Catalog } from '../skills/catalog-diff.ts';
import { isSkillFile } from '../skills/paths.ts';
import type { Skill } from '../skills/skill.ts';
import type { EventOf, Setup, ThreadEvent, ToolRecord } from './events.ts';
import type { ReadRange } from './tool.ts';

/** What holds after some prefix of a thread. Parts keep their identity until an event changes them. */
export interface ThreadState {
  setup?: Setup;
  tools: ReadonlyMap<string, ToolRecord>;
  scan?: EventOf<'scan'>;
  catalog: Catalog;
  /** The catalog as the system prompt lists it. An appended refresh leaves this behind `catalog`. */
  listed: Catalog;
  /** Instructions that are given up front, by path. */
  upFront?: ReadonlyMap<string, string>;
  /** The latest read or pin of each `SKILL.md`, by path. */
  active: ReadonlyMap<string, { cause: 'read' | 'pin'; read: ReadRange }>;
  /** Each disclosed tool, with the skill that brought it. */
  disclosed: ReadonlyMap<string, string>;
  undisclosed: ReadonlyMap<string, EventOf<'undisclosed'>>;
}

export const EMPTY_STATE: ThreadState = {
  tools: new Map(),
  catalog: new Map(),
  listed: new Map(),
  active: new Map(),
  disclosed: new Map(),
  undisclosed: new Map(),
};

function edited<Value>(
  map: ReadonlyMap<string, Value> | undefined,
  set: readonly (readonly [string, Value])[],
  remove: readonly string[] = [],
): ReadonlyMap<string, Value> {
  if (map && set.length + remove.length === 0) return map;
  const next = new Map(map);
  for (const key of remove) next.delete(key);
  for (const [key, value] of set) next.set(key, value);
  return next;
}

export function nextState(state: ThreadState, event: ThreadEvent): ThreadState {
  switch (event.type) {
    case 'setup':
      return { ...state, setup: { ...state.setup!, ...event.changes } };
    case 'tools': {
      const defined = event.defined.map((tool) => [tool.definition.name, tool] as const);
      return { ...state, tools: edited(state.tools, defined, event.removed) };
    }
    case 'scan': {
      const catalog = applyDiff(state.catalog, event.diff);
      const listed = event.notice === undefined ? catalog : state.listed;
      const upFront = event.instructions && edited(state.upFront, event.instructions);
      return { ...state, scan: event, catalog, listed, upFront };
    }
    case 'pin':
    case 'tool-end': {
      const read = event.type === 'pin' ? event.read : event.output.read;
      if (!read || !isSkillFile(read.path)) return state;
      const cause = event.type === 'pin' ? 'pin' : 'read';
      return { ...state, active: edited(state.active, [[read.path, { cause, read }]]) };
    }
    case 'disclose': {
      const brought = event.tools.map((name) => [name, event.skill] as const);
      return { ...state, disclosed: edited(state.disclosed, brought) };
    }
    case 'withdraw':
      return { ...state, disclosed: edited(state.disclosed, [], event.tools) };
    case 'undisclosed':
      return { ...state, undisclosed: edited(state.undisclosed, [[event.skill, event]]) };
    default:
      return state;
  }
}

const indexes = new WeakMap<Catalog, Map<string, Skill>>();

export function skillAt(catalog: Catalog, path: string): Skill | undefined {
  let index = indexes.get(catalog);
  if (!index)
    indexes.set(catalog, (index = new Map([...catalog.values()].map((skill) => [skill.path, skill]))));
  return index.get(path);
}

/** Reads are matched against the current catalog, which is how a refresh discloses and withdraws. */
export const activeSkills = ({ active, catalog }: ThreadState): Skill[] =>
  [...active.keys()].flatMap((path) => skillAt(catalog, path) ?? []);
