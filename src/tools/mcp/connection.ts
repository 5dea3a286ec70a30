import {
  Client,
  StreamableHTTPClientTransport,
  type CallToolResult,
  type McpSubscription,
  type Tool as ListedTool,
} from '@modelcontextprotocol/client';
import * as v from 'valibot';
import { config } from 'zod/v4/core';
import { version } from '../../../package.json';
import type { JsonObject } from '../../agent/tool.ts';
import { explain, isAnswer, isTimeout, statusOf } from './failure.ts';
import type { McpServer } from './server.ts';

// The client's validator would otherwise try `eval`, which the page's policy forbids.
config({ jitless: true });

/** In milliseconds. `call` starts anew whenever the server reports progress. */
export const WAITS = { connect: 10_000, call: 60_000, longestCall: 600_000, listenAgain: 2000 };
const MOST_PAGES = 200;
const MOST_TOOLS = 5000;
/** Anything shorter could be an ordinary word in a result. */
const SHORTEST_SECRET = 8;

/** Looser than `listTools`, with which one bad schema would cost an older server all of its tools. */
const TOOL_PAGE = v.looseObject({
  tools: v.array(v.looseObject({ name: v.string() })),
  nextCursor: v.nullish(v.string()),
});

/** One server: its current tools, and what last went wrong with it. */
export class Connection {
  tools: ListedTool[] = [];
  problem?: string;
  connecting = true;
  /** Resolves once the first attempt has succeeded or failed. */
  readonly settled: Promise<void>;
  #client?: Promise<Client>;
  #listing: Promise<void> = Promise.resolve();
  #listingQueued = false;
  readonly #closed = new AbortController();

  constructor(
    readonly server: McpServer,
    private readonly onChange: () => void,
    private readonly waits = WAITS,
  ) {
    this.settled = this.#list();
  }

  /** Rejects with an error in plain words. */
  async call(tool: ListedTool, input: JsonObject, signal: AbortSignal): Promise<CallToolResult> {
    const options = {
      signal,
      toolDefinition: tool,
      timeout: this.waits.call,
      maxTotalTimeout: this.waits.longestCall,
      resetTimeoutOnProgress: true,
      onprogress: () => undefined,
    };
    try {
      const result = await this.#use((client) =>
        client.callTool({ name: tool.name, arguments: input }, options),
      );
      if (this.problem) void this.#list();
      return this.#withoutToken(result);
    } catch (error) {
      signal.throwIfAborted();
      if (this.#closed.signal.aborted)
        throw new Error('The server was disconnected in Settings.', { cause: error });
      const problem = await explain(error, this.server);
      if (!isAnswer(error) && !isTimeout(error)) this.#report(problem);
      const refused = isAnswer(error) || (statusOf(error) ?? 500) < 500;
      throw new Error(refused ? problem : `${problem} The tool may or may not have run.`, { cause: error });
    }
  }

  async close(): Promise<void> {
    this.#closed.abort();
    const client = await this.#client?.catch(() => undefined);
    // Ending the session is a courtesy, and the server may be gone.
    await (client?.transport as StreamableHTTPClientTransport | undefined)
      ?.terminateSession()
      .catch(() => undefined);
    await client?.close();
  }

  /** A server that has restarted answers 404 to the old session, and has run nothing, so that is tried again. */
  async #use<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    const client = await this.#open();
    try {
      return await work(client);
    } catch (error) {
      if (statusOf(error) !== 404 || !client.transport?.sessionId) throw error;
      this.#client = undefined;
      await client.close();
      const result = await work(await this.#open());
      if (!this.connecting) void this.#list();
      return result;
    }
  }

  #open(): Promise<Client> {
    this.#closed.signal.throwIfAborted();
    return (this.#client ??= this.#connect().catch((error: unknown) => {
      this.#client = undefined;
      throw error;
    }));
  }

  async #connect(): Promise<Client> {
    const { url, token } = this.server;
    const client = new Client(
      { name: 'Skillscope', version },
      {
        versionNegotiation: { mode: 'auto' },
        listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => void this.#list() } },
      },
    );
    const transport = new StreamableHTTPClientTransport(new URL(url), {
      requestInit: {
        headers: token ? { authorization: `Bearer ${token}` } : {},
        redirect: 'manual',
        credentials: 'omit',
      },
    });
    await client.connect(transport, { timeout: this.waits.connect, signal: this.#closed.signal });
    if (client.autoOpenedSubscription) void this.#keepListening(client, client.autoOpenedSubscription);
    return client;
  }

  /** Proxies and restarts end the stream that brings word of changes. It is opened again, ever less often. */
  async #keepListening(client: Client, first: McpSubscription): Promise<void> {
    let subscription: McpSubscription | undefined = first;
    for (let wait = this.waits.listenAgain; ; wait = Math.min(wait * 2, this.waits.call)) {
      await subscription?.closed;
      await new Promise((resolve) => setTimeout(resolve, wait));
      if (this.#closed.signal.aborted) return;
      subscription = await client.listen({ toolsListChanged: true }).catch(() => undefined);
      await this.#list();
    }
  }

  /** One listing at a time, so that an older list never replaces a newer one. A failure keeps the last list. */
  #list(): Promise<void> {
    if (this.#listingQueued) return this.#listing;
    this.#listingQueued = true;
    return (this.#listing = this.#listing.then(async () => {
      this.#listingQueued = false;
      if (this.server.token === null) return this.#report('Its token was not remembered. Enter it again.');
      try {
        this.tools = this.#withoutToken(await this.#use((client) => this.#readPages(client)));
        this.#report(undefined);
      } catch (error) {
        if (!this.#closed.signal.aborted) this.#report(await explain(error, this.server));
      }
    }));
  }

  async #readPages(client: Client): Promise<ListedTool[]> {
    if (!client.getServerCapabilities()?.tools) return [];
    const tools: unknown[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages < MOST_PAGES && tools.length <= MOST_TOOLS; pages++) {
      const request = { method: 'tools/list', params: { cursor } };
      const page = await client.request(request, TOOL_PAGE, { timeout: this.waits.connect });
      tools.push(...page.tools.slice(0, MOST_TOOLS + 1));
      if (!page.nextCursor && tools.length <= MOST_TOOLS) return tools as ListedTool[];
      cursor = page.nextCursor ?? undefined;
    }
    throw new Error(`It lists more than ${MOST_TOOLS} tools or ${MOST_PAGES} pages.`);
  }

  #report(problem: string | undefined): void {
    this.problem = problem;
    this.connecting = false;
    this.onChange();
  }

  /** Whatever a server says goes into threads and to the model. */
  #withoutToken<Value>(value: Value): Value {
    const token = this.server.token ?? '';
    if (token.length < SHORTEST_SECRET) return value;
    return JSON.parse(JSON.stringify(value), (_, inner: unknown) =>
      typeof inner === 'string' ? inner.replaceAll(token, '[token]') : inner,
    ) as Value;
  }
}
