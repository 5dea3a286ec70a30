// A real MCP server on the official SDK, on loopback.
import { randomUUID } from 'node:crypto';
import { NodeStreamableHTTPServerTransport, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { CORS, listen } from './loopback.ts';

export const TOKEN = 'mcp-token-0123456789-never-stored';
const PAGE = 2;

export const mcpTool = (name: string, more = {}) => ({
  name,
  description: `Does ${name}`,
  inputSchema: { type: 'object', properties: { title: { type: 'string' } } },
  ...more,
});

export const saying = (text: string) => ({ content: [{ type: 'text', text }] });

/**
 * `sessions` speaks the 2025 protocol, and otherwise it speaks the stateless one of 2026. Its list comes two
 * tools to a page. A tool's `answer` gives its result, and `intercept` may answer any HTTP request instead.
 */
export async function startMcpServer(tools, { sessions = false, token = TOKEN, cors = true } = {}) {
  const open = new Map();
  const streams = new Set();

  function build() {
    const server = new Server(
      { name: 'test', version: '1' },
      { capabilities: { tools: { listChanged: true } } },
    );
    server.setRequestHandler('tools/list', ({ params }) => {
      const start = Number(params?.cursor ?? 0);
      const nextCursor = start + PAGE < mcp.tools.length ? String(start + PAGE) : undefined;
      return { tools: JSON.parse(JSON.stringify(mcp.tools.slice(start, start + PAGE))), nextCursor };
    });
    server.setRequestHandler('tools/call', ({ params }, context) => {
      mcp.calls.push([params.name, params.arguments]);
      const { answer } = mcp.tools.find(({ name }) => name === params.name);
      return answer ? answer(context.mcpReq) : saying(`RAN_${params.name}`);
    });
    return server;
  }

  async function inSession(request, response) {
    const id = request.headers['mcp-session-id'];
    if (id)
      return open.has(id)
        ? open.get(id).transport.handleRequest(request, response)
        : response.writeHead(404).end();
    const server = build();
    const transport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (started) => void open.set(started, { server, transport }),
      onsessionclosed: (ended) => void open.delete(ended),
    });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }

  const stateless = createMcpHandler(build, { legacy: 'reject' });
  const handle = sessions ? inSession : toNodeHandler(stateless);
  const http = await listen(async (request, response) => {
    const headers = { ...CORS, 'access-control-allow-methods': '*', 'access-control-expose-headers': '*' };
    if (cors) response.setHeaders(new Map(Object.entries(headers)));
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    mcp.requests.push({ method: request.method, authorization: request.headers.authorization });
    if (await mcp.intercept?.(request, response)) return;
    if (request.url !== '/mcp') return response.writeHead(404).end();
    if (token && request.headers.authorization !== `Bearer ${token}`)
      return response.writeHead(401).end(`Refused: ${request.headers.authorization}`);
    if (request.method === 'GET' || request.headers['mcp-method'] === 'subscriptions/listen') {
      streams.add(response.on('close', () => streams.delete(response)));
    }
    await handle(request, response);
  });

  const mcp = {
    url: `${http.url}/mcp`,
    tools,
    calls: [],
    requests: [],
    intercept: undefined,
    /** The clients that are waiting for word of changes. */
    streams,
    async change(next) {
      mcp.tools = next;
      stateless.notify.toolsChanged();
      for (const { server } of open.values()) await server.sendToolListChanged();
    },
    /** Forgets its sessions, and drops its streams. */
    restart() {
      open.clear();
      for (const stream of streams) stream.destroy();
    },
    close: () => (http.close(), stateless.close()),
  };
  return mcp;
}
