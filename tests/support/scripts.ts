import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import type { Playground } from './playground.ts';
import { CORS, listen } from './loopback.ts';
import { workspaceOf, type Contents } from './workspaces.ts';
import { zipOf } from './zips.ts';

export const SCRIPTS = '/skills/kit/scripts';

/** A WebAssembly shared library with one function: `int answer() { return 42; }`. */
const NATIVE_LIBRARY = Buffer.from(
  '0061736d01000000 000f0864796c696e6b2e30010400000000 0105016000017f 03020100 070a0106616e737765720000 0a06010400412a0b'.replaceAll(
    ' ',
    '',
  ),
  'hex',
);

/** Opens a workspace with one skill that holds `scripts`, and connects the fake API. */
export async function openScripts(app: Playground, scripts: Contents = {}, others: Contents = {}) {
  const files = Object.fromEntries(
    Object.entries(scripts).map(([name, text]) => [`${SCRIPTS}/${name}`, text]),
  );
  await app.openWorkspace(workspaceOf({ skills: { kit: '' }, files: { ...files, ...others } }));
  await app.connect();
}

/** What the model was told by the tools that it last called. */
export function lastResults(app: Playground): string[] {
  const { content } = app.api.calls.at(-1).body.messages.findLast(({ role }) => role === 'user');
  return content
    .filter(({ type }) => type === 'tool_result')
    .map(({ content }) => (typeof content === 'string' ? content : content.map(({ text }) => text).join('')));
}

/** Has the model run each command in turn, and returns what it was told. */
export async function execute(app: Playground, ...commands: string[]): Promise<string[]> {
  await app.send('Run it', { call: commands.map((command) => ['execute', { command }]) }, { say: 'Done.' });
  return lastResults(app);
}

/**
 * Serves a wheel for each package on loopback, and lists them in the page's lock file.
 * A `tampered` wheel is served with other contents than its hash was taken from.
 */
export async function startPackageIndex(
  app: Playground,
  packages: Record<string, { source: string; depends?: string[]; tampered?: boolean }>,
) {
  const wheels = new Map<string, Buffer>();
  const requests: string[] = [];
  const server = await listen((request, response) => {
    requests.push(request.url);
    response.writeHead(200, CORS).end(wheels.get(request.url));
  });
  const entries = {};
  for (const [name, { source, depends = [], tampered }] of Object.entries(packages)) {
    const path = `/${name}-1.0-py3-none-any.whl`;
    const build = (code: string) =>
      zipOf({
        [`${name}/__init__.py`]: code,
        [`${name}/native.so`]: NATIVE_LIBRARY,
        [`${name}-1.0.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`,
      });
    const wheel = build(source);
    wheels.set(path, tampered ? build('print("TAMPERED")') : wheel);
    entries[name] = {
      name,
      version: '1.0',
      file_name: server.url + path,
      install_dir: 'site',
      package_type: 'package',
      sha256: createHash('sha256').update(wheel).digest('hex'),
      imports: [name],
      depends,
    };
  }
  await app.page.route('**/pyodide-lock*.json', async (route) => {
    const { info } = await (await route.fetch()).json();
    await route.fulfill({ json: { info, packages: entries } });
  });
  return { ...server, requests };
}

/** Counts connections to a loopback port, even those that never send a request. */
export async function listenForConnections() {
  const server = createServer((socket) => (listener.connections++, socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const listener = { url, connections: 0, close: () => server.close() };
  return listener;
}
