import { resolveAccess } from '../agent/access.ts';
import type { Agent } from '../agent/agent.ts';
import type { Files } from '../agent/files.ts';
import type { Model } from '../agent/model.ts';
import { reachOf, restrictFiles } from '../agent/reach.ts';
import type { Tool } from '../agent/tool.ts';
import { BUILT_IN } from '../tools/built-in.ts';
import { workspaceTool } from '../tools/workspace-tool.ts';
import { findBlocker } from './blocker.ts';
import type { Snapshot, SnapshotReader } from './snapshot.ts';

export interface AgentOptions {
  /** Gives the model to use when the workspace asks for `id`. */
  connect(id: string): Model | Promise<Model>;
  /** In place of the role in `agent.yaml`. */
  role?: string;
  /** Tools from outside the workspace. A workspace tool of the same name wins. */
  extraTools?: readonly Tool[];
}

export function toolsOf({ toolFiles }: Snapshot, extraTools: readonly Tool[] = []): Map<string, Tool> {
  const own = [...toolFiles.values()].flatMap(({ value }) => (value ? [workspaceTool(value)] : []));
  return new Map([...extraTools, ...own].map((tool) => [tool.definition.name, tool]));
}

export async function assembleAgent(snapshot: Snapshot, files: Files, options: AgentOptions): Promise<Agent> {
  const { settings, scan } = snapshot;
  const role = options.role ?? settings.role;
  const blocker = findBlocker(snapshot, role);
  if (blocker) throw new Error(blocker.message);
  const tools = toolsOf(snapshot, options.extraTools);
  const reach = reachOf(settings.sources);
  const [access, model] = await Promise.all([
    resolveAccess(settings, role === undefined ? {} : settings.roles.get(role)!, tools),
    options.connect(settings.model),
  ]);
  return {
    settings,
    role,
    access,
    model,
    builtIn: BUILT_IN,
    tools,
    files: restrictFiles(files, reach),
    reach,
    scan,
  };
}

/** A host's `loadAgent`. It assembles anew only when the files change or `options` gives another object. */
export function agentLoader(reader: SnapshotReader, options: () => AgentOptions): () => Promise<Agent> {
  let last: { snapshot: Snapshot; options: AgentOptions; agent: Agent } | undefined;
  return async () => {
    const current = { snapshot: await reader.read(), options: options() };
    if (last?.snapshot !== current.snapshot || last.options !== current.options) {
      last = { ...current, agent: await assembleAgent(current.snapshot, reader.files, current.options) };
    }
    return last.agent;
  };
}
