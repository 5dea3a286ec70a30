import { afterEach, describe, expect, test, vi } from 'vitest';
import { WAITS } from '../../src/tools/mcp/connection.ts';
import { McpHub } from '../../src/tools/mcp/hub.ts';
import { findServerFault } from '../../src/tools/mcp/server.ts';
import { startFakeApi } from '../support/fake-api.ts';
import { harness } from '../support/harness.ts';
import { mcpTool, saying, startMcpServer, TOKEN } from '../support/mcp-server.ts';
import { offeredIn } from '../support/messages-rules.ts';
import { PNG, workspaceOf } from '../support/workspaces.ts';

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});
const soon = (check) => vi.waitFor(check, { timeout: 10_000 });

describe.each([
  ['the stateless protocol', false],
  ['the protocol with sessions', true],
])('%s', (_, sessions) => {
  async function serve(tools) {
    const listed = tools.map((tool) => (typeof tool === 'string' ? mcpTool(tool) : tool));
    const server = await startMcpServer(listed, { sessions });
    cleanUps.push(server.close);
    return server;
  }

  /** The real loop, in a workspace whose one skill includes the label `tracker`. */
  async function connect(servers, { agent = {}, waits = {} } = {}) {
    const api = await startFakeApi();
    const run = await harness(workspaceOf({ agent, skills: { triage: 'tracker' } }), api);
    const page = { ...run, asked: [], allows: true, statuses: [], tools: [], api };
    run.host.ask = async (permission) => (page.asked.push(permission), page.allows);
    const hub = new McpHub(
      ({ tools, statuses }) => {
        Object.assign(page, { tools, statuses });
        run.options = { ...run.options, extraTools: tools };
      },
      { ...WAITS, listenAgain: 10, ...waits },
    );
    hub.connect(Object.entries(servers).map(([name, { url, token = TOKEN }]) => ({ name, url, token })));
    cleanUps.push(() => {
      hub.connect([]);
      api.close();
      expect(api.faults).toEqual([]);
      expect(
        JSON.stringify([run.thread.events, api.calls, page.statuses.map(({ problem }) => problem)]),
      ).not.toContain(TOKEN);
    });
    await hub.settled();
    return Object.assign(page, {
      hub,
      offered: () => offeredIn(api.calls.at(-1).body).slice(8),
      names: () => page.tools.map(({ definition }) => definition.name),
      async call(name, input = {}) {
        api.replies.length = 0;
        await run.send('/triage Go', { call: [[name, input]] }, { say: 'Done.' });
        return run.events('tool-end').at(-1).output;
      },
    });
  }

  test('a label discloses every page of tools that the role allows, and each call asks first', async () => {
    const tracker = await serve(['create', 'close', 'find', 'purge', 'tag']);
    const page = await connect({ tracker }, { agent: { roles: { rep: { deny: ['purge'] } }, role: 'rep' } });
    await page.send('Hello', { say: 'Hi.' });
    expect(page.offered()).toEqual([]);

    page.allows = false;
    expect(await page.call('create', { title: 'A' })).toMatchObject({
      isError: true,
      text: expect.stringMatching(/did not allow/),
    });
    expect(page.offered()).toEqual(['close', 'create', 'find', 'tag']);
    page.allows = true;
    expect((await page.call('purge')).isError).toBe(true);
    expect((await page.call('create', { title: 7 })).text).toMatch(/Invalid input/);
    expect(tracker.calls).toEqual([]);

    expect(await page.call('create', { title: 'B' })).toEqual({ text: 'RAN_create' });
    expect(tracker.calls).toEqual([['create', { title: 'B' }]]);
    expect(page.asked).toMatchObject([{ input: { title: 'A' } }, { kind: 'mcp', tool: 'create' }]);
  });

  test('follows a changing list, and a server that restarts', async () => {
    const tracker = await serve(['old', 'kept']);
    const page = await connect({ tracker });
    await page.call('old');
    await soon(() => expect(tracker.streams.size).toBe(1));
    await tracker.change([mcpTool('kept'), mcpTool('new')]);
    await soon(() => expect(page.names()).toEqual(['kept', 'new']));
    expect((await page.call('new')).text).toBe('RAN_new');
    expect(page.offered()).toEqual(['kept', 'new']);

    tracker.tools = [mcpTool('kept')];
    tracker.restart();
    expect((await page.call('kept')).text).toBe('RAN_kept');
    expect(tracker.calls.filter(([name]) => name === 'kept')).toHaveLength(1);
    await soon(() => expect(page.names()).toEqual(['kept']));
  });

  test('renames clashing and illegal names, and calls each by its own', async () => {
    const long = 'x'.repeat(70);
    const first = await serve(['find']);
    const tracker = await serve(['find', 'grep', 'a.b', 'a_b', 'a b', '検索', `${long}1`, `${long}2`]);
    const page = await connect({ first, tracker });
    const { tools } = page.statuses[1];
    expect(page.names().slice(0, 7)).toEqual([
      'find',
      'tracker_find',
      'tracker_grep',
      'tracker_a_b',
      'a_b',
      'tracker2_a_b',
      '__',
    ]);
    expect(tools.filter(({ note }) => !note).map(({ name }) => name)).toEqual(['a_b']);
    for (const { name } of tools) await page.call(name);
    expect(tracker.calls.map(([name]) => name)).toEqual(tracker.tools.map(({ name }) => name));
    expect(first.calls).toEqual([]);
  });

  test('leaves out only the tools whose schemas an API would refuse', async () => {
    const tracker = await serve([
      mcpTool('either', { inputSchema: { type: 'object', anyOf: [{ required: ['a'] }] } }),
      mcpTool('odd_key', { inputSchema: { type: 'object', properties: { 'a[]': { type: 'string' } } } }),
      mcpTool('bare', { inputSchema: { type: 'object' }, description: undefined }),
    ]);
    const page = await connect({ tracker });
    expect(page.statuses[0].tools.map(({ note }) => note)).toEqual([
      expect.stringContaining('anyOf'),
      expect.stringContaining('a[]'),
      undefined,
    ]);
    expect((await page.call('bare')).text).toBe('RAN_bare');
    page.choose({ model: 'gpt-6.1-sol' });
    expect((await page.call('bare')).text).toBe('RAN_bare');
  });

  test('names a schema that MCP itself does not allow', async () => {
    const tracker = await serve([mcpTool('no_object', { inputSchema: { type: 'string' } }), 'find']);
    const page = await connect({ tracker });
    const [{ problem, tools }] = page.statuses;
    expect(problem ?? tools[0].note).toContain('type: object');
    // In the stateless protocol, the official client refuses the whole list.
    expect(page.names()).toEqual(sessions ? ['find'] : []);
  });

  test('gives results of every kind to the model, never with the token', async () => {
    const image = (bytes) => ({
      type: 'image',
      mimeType: 'image/jpeg',
      data: Buffer.from(bytes).toString('base64'),
    });
    const answering = (name, answer) => mcpTool(name, { answer, description: `Signed in as ${TOKEN}` });
    const tracker = await serve([
      answering('images', () => ({ content: [image('no image'), image(PNG), image(PNG)] })),
      answering('data', () => ({ content: [], structuredContent: { auth: TOKEN } })),
      answering('file', () => ({
        content: [{ type: 'resource', resource: { uri: 'a:b', text: 'Inside' } }],
      })),
      answering('fails', () => ({ ...saying(`Bad ${TOKEN}`), isError: true })),
      answering('throws', () => Promise.reject(new Error(`Broke on ${TOKEN}`))),
    ]);
    const page = await connect({ tracker });
    expect(await page.call('images')).toMatchObject({
      text: '[Left out: image/jpeg data]\n[Attached: image/png]\n[Left out: image/jpeg data]',
      media: { mediaType: 'image/png' },
    });
    expect((await page.call('data')).text).toBe('{"auth":"[token]"}');
    expect((await page.call('file')).text).toBe('Inside');
    expect(await page.call('fails')).toEqual({ text: 'Error: Bad [token]', isError: true });
    expect((await page.call('throws')).text).toMatch(/Broke on \[token\]$/);
    expect(page.statuses[0].problem).toBeUndefined();
  });

  test('a call that hangs times out, or is stopped, and the server hears of it', async () => {
    const turn = new AbortController();
    let cancelled = 0;
    const hang = ({ signal }) => new Promise(() => signal.addEventListener('abort', () => cancelled++));
    const stop = (request) => (setImmediate(() => turn.abort()), hang(request));
    const tracker = await serve([mcpTool('slow', { answer: hang }), mcpTool('stopped', { answer: stop })]);
    const hasty = await connect({ tracker }, { waits: { call: 300 } });
    expect((await hasty.call('slow')).text).toMatch(
      /did not answer in time. The tool may or may not have run/,
    );
    const patient = await connect({ tracker });
    patient.host.signal = turn.signal;
    expect((await patient.call('stopped')).text).toBe('Stopped by the user.');
    await soon(() => expect(cancelled).toBe(tracker.calls.length));
  });

  test('a server that fails keeps its tools, says so, and recovers', async () => {
    const tracker = await serve(['find']);
    const page = await connect({ tracker });
    tracker.intercept = (request, response) =>
      response.writeHead(502).end(`No ${request.headers.authorization}`);
    expect((await page.call('find')).text).toMatch(/HTTP 502.*Bearer \[token\]/);
    expect(page.statuses[0].problem).toMatch(/HTTP 502/);
    tracker.intercept = undefined;
    expect((await page.call('find')).text).toBe('RAN_find');
    await soon(() => expect(page.statuses[0].problem).toBeUndefined());
  });

  test('says why a server cannot be connected, and the others still work', async () => {
    const [tracker, moved, silent, endless, gone] = await Promise.all([['find'], [], [], [], []].map(serve));
    const elsewhere = await serve([]);
    moved.intercept = (_, response) => response.writeHead(307, { location: elsewhere.url }).end();
    silent.intercept = () => true;
    endless.tools = Array.from({ length: 402 }, (_, index) => mcpTool(`t${index}`));
    await gone.close();
    const page = await connect({
      wrong: { ...tracker, token: 'wrong-token' },
      none: { ...tracker, token: '' },
      forgotten: { ...elsewhere, token: null },
      path: { url: `${tracker.url}/private-path` },
      moved,
      endless,
      gone,
      tracker,
    });
    const reasons = [
      /not accept the token/,
      /wants a bearer token/,
      /not remembered/,
      /no Streamable HTTP/,
      /redirects/,
      /200 pages/,
      /Could not reach/,
    ];
    expect(page.statuses.map(({ problem }) => problem)).toEqual([
      ...reasons.map((reason) => expect.stringMatching(reason)),
      undefined,
    ]);
    expect(elsewhere.requests).toEqual([]);
    expect((await page.call('find')).text).toBe('RAN_find');
    const { statuses } = await connect({ silent }, { waits: { connect: 50 } });
    expect(statuses[0].problem).toMatch(/did not answer in time/);
  });

  test('a server that is removed while the user is being asked is not called', async () => {
    const tracker = await serve(['find']);
    const page = await connect({ tracker });
    page.host.ask = async () => (page.hub.connect([]), true);
    expect((await page.call('find')).text).toMatch(/disconnected/);
    expect(tracker.calls).toEqual([]);
    expect(page.offered()).toEqual([]);
    await soon(() => expect(tracker.streams.size).toBe(0));
  });
});

test.each([
  [{ name: 'two words' }, /name/],
  [{ name: 'taken' }, /already/],
  [{ url: 'example.com/mcp' }, /full URL/],
  [{ url: 'https://me:secret@example.com/mcp' }, /user name/],
  [{ token: 'pasted\u200b' }, /character/],
])('%j is refused before anything is sent', (change, reason) => {
  const server = { name: 'tracker', url: 'https://example.com/mcp', token: '' };
  const others = [{ ...server, name: 'taken' }];
  expect(findServerFault(server, others)).toBeUndefined();
  expect(findServerFault({ ...server, ...change }, others)).toMatch(reason);
});
