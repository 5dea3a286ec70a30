export const AGENT_FILE = '/agent.yaml';
export const TOOLS_FOLDER = '/tools/';

/** Model calls in one turn. */
export const CALL_LIMIT = 50;

export type Disclosure = 'progressive' | 'tool-list' | 'eager';
export type RefreshMode = 'replace' | 'append';

/** Entries are tool names, globs or labels. Without `allow`, everything that is not denied is allowed. */
export interface Role {
  allow?: string[];
  deny?: string[];
}

/** `agent.yaml`, with its defaults filled in. */
export interface AgentSettings {
  name?: string;
  model: string;
  instructions: string;
  /** Absolute folders with their final slash. Later sources win. */
  sources: string[];
  /** Always offered: tool names or labels. */
  tools: string[];
  /** Each label's tool names or globs. */
  labels: ReadonlyMap<string, string[]>;
  roles: ReadonlyMap<string, Role>;
  role?: string;
  disclosure: Disclosure;
  refresh: RefreshMode;
}

export const DEFAULT_SETTINGS: AgentSettings = {
  model: 'claude-sonnet-5-6',
  instructions: '',
  sources: ['/skills/'],
  tools: [],
  labels: new Map(),
  roles: new Map(),
  disclosure: 'progressive',
  refresh: 'replace',
};
