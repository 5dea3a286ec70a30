import { compareText } from '../skills/text.ts';
import { compileGlob } from './glob.ts';
import type { AgentSettings, Role } from './settings.ts';
import type { Tool } from './tool.ts';

/** Labels, roles and globs, worked out to plain tool names. Built-in tools are outside all of it. */
export interface Access {
  labels: [label: string, tools: string[]][];
  /** Offered from the start, where the role allows. */
  always: string[];
  denied: string[];
}

/** The tools that an `include_tools` entry stands for. A tool's own name comes before a label. */
export const resolveEntry = (
  entry: string,
  labels: Access['labels'],
  tools: { has(name: string): boolean },
): string[] => (tools.has(entry) ? [entry] : (labels.find(([label]) => label === entry)?.[1] ?? []));

export async function resolveAccess(
  settings: AgentSettings,
  role: Role,
  tools: ReadonlyMap<string, Pick<Tool, 'label'>>,
): Promise<Access> {
  const names = [...tools.keys()].sort(compareText);
  const labels = new Map<string, string[]>();
  for (const name of names) {
    const label = tools.get(name)?.label;
    if (label) labels.set(label, [...(labels.get(label) ?? []), name]);
  }
  const expand = async (
    entries: readonly string[],
    known: ReadonlyMap<string, string[]>,
  ): Promise<string[]> => {
    const matchers = await Promise.all(entries.map(compileGlob));
    const labelled = new Set(entries.flatMap((entry) => known.get(entry) ?? []));
    return names.filter((name) => labelled.has(name) || matchers.some((matches) => matches(name)));
  };

  const servers = new Map(labels);
  for (const [label, entries] of settings.labels) {
    labels.set(label, await expand([...(servers.get(label) ?? []), ...entries], servers));
  }
  const allowed = new Set(role.allow ? await expand(role.allow, labels) : names);
  for (const name of await expand(role.deny ?? [], labels)) allowed.delete(name);
  return {
    labels: [...labels],
    always: await expand(settings.tools, labels),
    denied: names.filter((name) => !allowed.has(name)),
  };
}
