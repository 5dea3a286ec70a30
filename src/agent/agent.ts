import type { Scan } from '../skills/skill.ts';
import type { Access } from './access.ts';
import type { Setup, ToolRecord } from './events.ts';
import type { Files } from './files.ts';
import type { Model } from './model.ts';
import type { AgentSettings } from './settings.ts';
import type { Thread } from './thread.ts';
import type { Permission, Tool } from './tool.ts';
import { WORDING } from './wording.ts';

/** A workspace as it stands at one moment, ready to run. */
export interface Agent {
  settings: AgentSettings;
  role?: string;
  access: Access;
  model: Model;
  builtIn: readonly Tool[];
  /** Every other tool, whether or not it is offered or allowed. */
  tools: ReadonlyMap<string, Tool>;
  /** Only the files within `reach`. */
  files: Files;
  reach: readonly string[];
  scan: Scan;
}

/** What the loop needs from whoever runs it. */
export interface Host {
  /** Asked before every call and tool, so that edits and a switch of role take effect at once. */
  loadAgent(): Promise<Agent>;
  signal: AbortSignal;
  /** Without it, everything that needs permission is refused. */
  ask?: (permission: Permission) => Promise<boolean>;
  onText?: (delta: string) => void;
  /** Says, once, that a refresh was asked for during the turn. */
  takeRefresh?: () => boolean;
  callLimit?: number;
}

const same = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Writes whatever of the agent goes into a request, and has changed, into the thread. */
export function recordAgent(thread: Thread, agent: Agent): void {
  const { disclosure, refresh, instructions } = agent.settings;
  const setup: Setup = {
    ...agent.access,
    model: agent.model.setup,
    role: agent.role ?? null,
    disclosure,
    refresh,
    instructions,
    wording: thread.state.setup?.wording ?? WORDING,
  };
  const changed = Object.entries(setup).filter(
    ([key, value]) => !same(value, thread.state.setup?.[key as keyof Setup]),
  );
  if (changed.length > 0) thread.append({ type: 'setup', changes: Object.fromEntries(changed) });

  const known = thread.state.tools;
  const current = [...agent.builtIn, ...agent.tools.values()].map(({ definition, path }): ToolRecord => ({
    definition,
    path,
    builtIn: !agent.tools.has(definition.name),
  }));
  const defined = current.filter(
    ({ definition }) => !same(definition, known.get(definition.name)?.definition),
  );
  const names = new Set(current.map(({ definition }) => definition.name));
  const removed = [...known.keys()].filter((name) => !names.has(name));
  if (defined.length + removed.length > 0) thread.append({ type: 'tools', defined, removed });
}
