import { Connection, WAITS } from './connection.ts';
import { offerTools } from './offer.ts';
import type { McpServer } from './server.ts';

/** Keeps a connection to each server, and says what they offer whenever that changes. */
export class McpHub {
  #connections: Connection[] = [];

  constructor(
    private readonly onChange: (offer: ReturnType<typeof offerTools>) => void,
    private readonly waits = WAITS,
  ) {}

  /** A server keeps its connection while it is the same object, so a copy of it connects anew. */
  connect(servers: readonly McpServer[]): void {
    const before = this.#connections;
    const publish = (): void => this.onChange(offerTools(this.#connections));
    this.#connections = servers.map(
      (server) =>
        before.find((open) => open.server === server) ?? new Connection(server, publish, this.waits),
    );
    for (const connection of before) if (!servers.includes(connection.server)) void connection.close();
    publish();
  }

  /** Resolves once every server has listed its tools or has failed to. */
  async settled(): Promise<void> {
    let waiting: Connection | undefined;
    while ((waiting = this.#connections.find(({ connecting }) => connecting))) await waiting.settled;
  }
}
