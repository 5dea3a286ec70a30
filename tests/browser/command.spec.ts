import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { listen } from '../support/loopback.ts';

const COMMAND = resolve('bin/skillscope.js');
const run = (...words: string[]) =>
  spawnSync(process.execPath, [COMMAND, ...words], { encoding: 'utf8', timeout: 30_000 });

test('the command says when its port is taken, and otherwise serves the app and nothing else', async ({
  page,
}) => {
  const other = await listen(() => undefined);
  const { port } = new URL(other.url);
  expect(run('--port', port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
  other.close();

  const server = spawn(process.execPath, [COMMAND, '--port', port], { cwd: tmpdir() });
  try {
    const url = `http://localhost:${port}/`;
    expect(String(await once(server.stdout, 'data'))).toContain(url);
    await page.goto(url);
    await expect(page.getByRole('button', { name: 'Send', exact: true })).toBeVisible();
    for (const path of ['package.json', '..%2fpackage.json', '%'])
      expect((await page.request.get(url + path)).status()).toBe(404);
  } finally {
    server.kill();
  }
});

test('the command explains a wrong option', () => {
  for (const port of ['abc', '0', '70000', '1.5', ''])
    expect(run(`--port=${port}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('from 1 to 65535'),
    });
  expect(run('--host')).toMatchObject({ status: 1, stderr: expect.stringContaining('Usage: skillscope') });
  expect(run('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('http://localhost:4747/'),
  });
});
