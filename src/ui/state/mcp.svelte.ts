import { unlessAborted } from '../../agent/abort.ts';
import type { McpHub } from '../../tools/mcp/hub.ts';
import type { McpServer, ServerStatus } from '../../tools/mcp/server.ts';
import { preferences } from './preferences.svelte.ts';
import { toasts } from './toasts.svelte.ts';

/** The MCP servers of Settings. The client loads only once there is a server to connect. */
class Mcp {
  #statuses = $state.raw<readonly ServerStatus[]>([]);
  #hub?: Promise<McpHub>;

  statusOf(server: McpServer): ServerStatus {
    return (
      this.#statuses.find((status) => status.server === server) ?? { server, connecting: true, tools: [] }
    );
  }

  /** Connects the servers of an earlier visit. */
  async start(): Promise<void> {
    if (preferences.servers.length === 0) return;
    await this.#connect();
    await this.settled();
    for (const { server, problem } of this.#statuses) {
      if (problem) toasts.show(`The MCP server “${server.name}” is not connected. See Settings.`);
    }
  }

  /** Adds `server`, or puts it in the place of `old`. */
  save(server: McpServer, old?: McpServer): Promise<void> {
    const { servers } = preferences;
    preferences.servers = old
      ? servers.map((other) => (other === old ? server : other))
      : [...servers, server];
    return this.#connect();
  }

  remove(server: McpServer): Promise<void> {
    preferences.servers = preferences.servers.filter((other) => other !== server);
    return this.#connect();
  }

  /** Resolves once `preferences.extraTools` is complete, or on a stop. Failures are told of elsewhere. */
  async settled(signal = new AbortController().signal): Promise<void> {
    const settled = this.#hub?.then((hub) => hub.settled());
    if (settled) await unlessAborted(settled, signal).catch(() => undefined);
  }

  async #connect(): Promise<void> {
    this.#hub ??= import('../../tools/mcp/hub.ts').then(
      ({ McpHub }) =>
        new McpHub(({ tools, statuses }) => {
          preferences.extraTools = tools;
          this.#statuses = statuses;
        }),
    );
    (await this.#hub).connect(preferences.servers);
  }
}

export const mcp = new Mcp();
