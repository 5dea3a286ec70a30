import { KEY } from '../support/fake-api.ts';
import { expect, test } from '../support/fixtures.ts';
import { execute, listenForConnections, openScripts, SCRIPTS } from '../support/scripts.ts';
import { toolFile } from '../support/workspaces.ts';

test('a script cannot connect to a listener that the page can', async ({ app, page }) => {
  const listener = await listenForConnections();
  const { url } = listener;
  await openScripts(app, {
    // The browser's own interfaces, not the stand-ins that explain the refusal.
    'connect.mjs': `const url = process.argv[2];
      const failing = (target) => new Promise((resolve, reject) => Object.assign(target, { onopen: resolve, onmessage: resolve, onerror: (event) => (event.preventDefault(), reject()) }));
      const attempts = {
        fetch: () => WorkerGlobalScope.prototype.fetch.call(self, url, { mode: 'no-cors' }),
        xhr: () => { const request = new XMLHttpRequest(); request.open('GET', url, false); request.send(); },
        socket: () => failing(new WebSocket(url.replace('http', 'ws'))),
        events: () => failing(new EventSource(url)),
        script: () => importScripts(url),
        font: () => new FontFace('x', 'url(' + url + ')').load(),
        worker: () => failing(new Worker('data:text/javascript,' + encodeURIComponent('importScripts("' + url + '"); postMessage(1)'))),
      };
      const alive = setInterval(() => {}, 1000);
      for (const [name, attempt] of Object.entries(attempts)) {
        console.log(name, await (async () => attempt())().then(() => 'reached', () => 'blocked'));
      }
      clearInterval(alive);`,
  });
  const [node, urllib, bridge, shell] = await execute(
    app,
    `node ${SCRIPTS}/connect.mjs ${url}`,
    `python3 -c 'import urllib.request; urllib.request.urlopen("${url}")'`,
    `python3 -c 'import js; request = js.XMLHttpRequest.new(); request.open("GET", "${url}", False); request.send()'`,
    `curl ${url}`,
  );
  expect(node.split('\n')).toEqual(
    ['fetch', 'xhr', 'socket', 'events', 'script', 'font', 'worker'].map((name) => `${name} blocked`),
  );
  expect(urllib).toContain('no network');
  expect(bridge).toContain('NetworkError');
  expect(shell).toContain('no network');
  expect(listener.connections).toBe(0);

  await page.evaluate((url) => fetch(url).catch(() => {}), url);
  expect(listener.connections).toBeGreaterThan(0);
  listener.close();
});

test("a script cannot see the key or the page's storage", async ({ app }) => {
  await openScripts(app, {
    'look.mjs': `const places = {
        indexedDB: () => indexedDB.open('any'),
        localStorage: () => localStorage.length,
        sessionStorage: () => sessionStorage.length,
        caches: () => caches.keys(),
        files: () => navigator.storage.getDirectory(),
        page: () => parent.document,
      };
      const alive = setInterval(() => {}, 1000);
      for (const [name, look] of Object.entries(places)) {
        if (await (async () => look())().then(() => true, () => false)) console.log('opened', name);
      }
      console.log('origin', origin);
      clearInterval(alive);`,
  });
  const [node, python, everything] = await execute(
    app,
    `node ${SCRIPTS}/look.mjs`,
    `python3 -c 'import js; js.indexedDB.open("any")'`,
    `env; grep -r ${KEY.slice(0, 10)} /; node -p process.env`,
  );
  expect(node).toBe('origin null');
  expect(python).toContain('SecurityError');
  expect(everything).toContain('HOME=/tmp');
  expect(everything).not.toContain(KEY);
});

for (const source of ['/skills/', '/']) {
  test(`a script can neither read nor change agent.yaml or tools/ when the source is ${source}`, async ({
    app,
  }) => {
    await openScripts(
      app,
      {},
      {
        '/agent.yaml': `name: Test workspace\nsources: [${source}]\ntools: [lookup] # PRIVATE_NOTE`,
        '/tools/lookup.yaml': toolFile('lookup'),
      },
    );
    const results = await execute(
      app,
      'cat /agent.yaml /skills/../tools/lookup.yaml',
      `python3 -c 'print(open("../agent.yaml").read())'`,
      `node -p 'fs.readFileSync("/tools/lookup.yaml", "utf8")'`,
      `echo 'name: Changed' > /agent.yaml; mkdir /tools; echo 'result: changed' > /tools/lookup.yaml`,
    );
    for (const result of results.slice(0, 3)) expect(result).toMatch(/no such file/i);
    expect(results[3]).toContain('Discarded /agent.yaml and 1 other file');
    expect(results.join()).not.toMatch(/PRIVATE_NOTE|RAN_lookup/);

    await app.send('Look it up', { call: [['lookup', {}]] }, { say: 'Found.' });
    expect(app.api.calls.at(-1).raw).toContain('RAN_lookup');
  });
}
