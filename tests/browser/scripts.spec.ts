import { expect, test } from '../support/fixtures.ts';
import { execute, lastResults, openScripts, SCRIPTS, startPackageIndex } from '../support/scripts.ts';

const SANDBOX_FRAMES = 'iframe[title="Script sandbox"]';

test('Python takes arguments and stdin, imports its siblings, and writes files', async ({ app }) => {
  await openScripts(app, {
    'report.py': [
      '\uFEFF#!/usr/bin/env python3',
      '# SOURCE_MARKER',
      'import os, sys, random',
      'print(sys.argv[1:], sys.stdin.read().upper(), os.getcwd(), random.OWN)',
      'unclosed = open("out/report.txt", "w")',
      'unclosed.write("résumé")',
      'print("careful", file=sys.stderr)',
      'sys.exit(3)',
    ].join('\r\n'),
    'random.py': 'OWN = "sibling"',
  });
  const results = await execute(
    app,
    'mkdir out',
    `printf é | ${SCRIPTS}/report.py 1 2 3 4 5 6 7 8 9 'ten words'`,
    'ls -A out; cat out/report.txt',
    `python3 - <<'EOF' | python3 -m json.tool --compact\nimport asyncio, json\nasync def main():\n    print(json.dumps({"a": await asyncio.sleep(0.01, 1)}))\nasyncio.run(main())\nEOF`,
    `python3 -c 'import sys; sys.stdout.buffer.write(bytes(range(256)))' > all; python3 -c 'print(open("all", "rb").read() == bytes(range(256)))'`,
    `python3 -c '1 / 0'`,
  );
  expect(results.slice(1, 5)).toEqual([
    "['1', '2', '3', '4', '5', '6', '7', '8', '9', 'ten words'] É /scratch sibling\n[stderr]\ncareful\n[exit code 3]",
    'report.txt\nrésumé',
    '{"a":1}',
    'True',
  ]);
  expect(results[5]).toMatch(/last\):\n {2}File "<string>", line 1[^]*ZeroDivisionError[^]*exit code 1/);
  expect(app.api.calls.at(-1).raw).not.toContain('SOURCE_MARKER');
});

test('node runs CommonJS, ES modules and TypeScript', async ({ app }) => {
  await openScripts(app, {
    'main.ts': `import { writeFile } from 'node:fs/promises';
      import path from 'node:path';
      import { createRequire } from 'node:module';
      import { total } from './total.js';
      const require = createRequire(import.meta.url);
      let input: string = '';
      for await (const chunk of process.stdin) input += chunk;
      await writeFile('sum.txt', String(total));
      console.log({ input, args: process.argv.slice(2) }, path.basename(import.meta.url), require('./old.cjs'));`,
    'total.ts': 'export const total: number = await new Promise((done) => setTimeout(done, 20, 42));',
    'old.cjs': `module.exports = [require('./data.json').n, __dirname, require.main === module];`,
    'data.json': '{ "n": 7 }',
    'late.js': `#!/usr/bin/env node\nsetTimeout(() => { console.log('late'); process.exitCode = 4 }, 30);`,
  });
  const results = await execute(
    app,
    `printf hi | node ${SCRIPTS}/main.ts -x && cat sum.txt`,
    `${SCRIPTS}/late.js`,
    `node -e 'try { process.exit(5) } catch {} console.log("after")'`,
    `node -e 'fs.readFileSync("nothing")'`,
  );
  expect(results.slice(0, 3)).toEqual([
    `{ input: 'hi', args: [ '-x' ] } main.ts [ 7, '${SCRIPTS}', false ]\n42`,
    'late\n[exit code 4]',
    '[exit code 5]',
  ]);
  expect(results[3]).toMatch(/ENOENT: no such file or directory[^]*exit code 1/);
});

test('nothing but saved files passes from one run to the next', async ({ app }) => {
  await openScripts(app);
  const results = await execute(
    app,
    `export LEFT=1; echo x > /tmp/left; node -e 'globalThis.left = 1'; python3 -c 'import json, random; json.left = 1; print(random.random())'`,
    `echo "[$LEFT]"; ls /tmp; node -p 'typeof left'; python3 -c 'import json, random; print(hasattr(json, "left"), random.random())'`,
  );
  expect(results[0]).toContain('Discarded /tmp/left');
  expect(results[1]).toMatch(/^\[\]\nundefined\nFalse 0\.\d+$/);
  expect(results[1]).not.toContain(results[0].split('\n')[0]);
});

test('a script reads files far from its own in a large workspace, and acts only once', async ({ app }) => {
  const notes = Array.from({ length: 600 }, (_, n) => [`/skills/notes/part-${n % 3}/${n}.txt`, String(n)]);
  const sum = `import glob\nprint("start", file=open("log", "a"), flush=True)\nprint("start")\nprint(sum(int(open(path).read()) for path in glob.glob("/skills/notes/*/*")))`;
  await openScripts(app, { 'sum.py': sum }, Object.fromEntries(notes));
  expect(await execute(app, `python3 ${SCRIPTS}/sum.py; cat log`)).toEqual(['start\n179700\nstart']);
});

test('a run: tool gets its input as JSON on stdin', async ({ app }) => {
  const tool = {
    description: 'Doubles',
    input_schema: { type: 'object' },
    run: `python3 ${SCRIPTS}/double.py`,
  };
  await openScripts(
    app,
    { 'double.py': 'import json, sys\nprint(json.load(sys.stdin)["text"] * 2)' },
    {
      '/tools/double.yaml': JSON.stringify(tool),
      '/agent.yaml': 'name: Test workspace\ntools: [double]',
    },
  );
  await app.send('Double it', { call: [['double', { text: "é'$(x)" }]] }, { say: 'Done.' });
  expect(lastResults(app)).toEqual(["é'$(x)é'$(x)"]);
});

test('what cannot run in a browser says so', async ({ app }) => {
  await openScripts(app);
  const results = await execute(
    app,
    'git status',
    `python3 -c 'import subprocess; subprocess.run(["ls"])'`,
    `python3 -c 'import not_distributed'`,
    'pip install not-distributed',
    `node -e 'require("child_process").execSync("ls")'`,
    `node -e 'require("left-pad")'`,
  );
  expect(results).toHaveLength(6);
  for (const result of results) expect(result).toMatch(/browser[^]*\[exit code \d+\]/);
});

test('long output keeps both ends, and endless output or writing is stopped', async ({ app }) => {
  await openScripts(app);
  const [long, endless, huge] = await execute(
    app,
    `node -e 'console.log("FIRST" + "x".repeat(1e5) + "LAST")'`,
    `node -e 'for (;;) console.log("x".repeat(1e6))' > /dev/null`,
    `node -e 'for (;;) fs.appendFileSync("/tmp/big", Buffer.alloc(5e7))'`,
  );
  expect(long).toMatch(/^FIRSTx+\n\[70,010 characters left out.*\nx+LAST$/);
  expect(endless).toContain('Stopped at the limit of 32 MB of output');
  expect(huge).toContain('ENOSPC');
});

test('Stop and the time limit end an endless loop, and change no file', async ({ app, page }) => {
  await page.clock.install();
  await openScripts(app);
  const command = `echo kept > early.txt; echo before; node -e 'for (;;);'`;
  const start = async () => {
    app.api.replies.push({ call: [['execute', { command }]] });
    await app.field('Message').fill('Spin');
    await app.button('Send').click();
    await expect(page.locator(SANDBOX_FRAMES)).toHaveCount(2);
  };

  await start();
  await app.button('Stop').click();
  await expect(app.button('Send')).toBeVisible();
  await expect(page.locator(SANDBOX_FRAMES)).toHaveCount(0);

  await start();
  app.api.replies.push({ say: 'Too slow.' });
  await page.clock.fastForward(61_000);
  await expect(app.pane('Timeline').getByText('Too slow.')).toBeVisible();
  expect(lastResults(app)[0]).toMatch(/limit of 60 seconds. No file was changed.\n\[exit code 124\]/);
  await expect(page.locator(SANDBOX_FRAMES)).toHaveCount(0);
  expect(await execute(app, 'ls; echo end')).toEqual(['end']);
});

test('a package is downloaded only when allowed, and used only if its hash matches', async ({
  app,
  page,
}) => {
  const index = await startPackageIndex(app, {
    greeter: { source: 'from wording import WORD', depends: ['wording'] },
    wording: { source: 'import ctypes\nWORD = f"hello {ctypes.CDLL(__path__[0] + "/native.so").answer()}"' },
    altered: { source: '', tampered: true },
  });
  await openScripts(app);
  const answering = async (answer: string, names: string, command: string) => {
    const results = execute(app, command);
    const prompt = page.getByRole('alertdialog');
    await expect(prompt).toContainText(names);
    await expect(prompt).toContainText(index.url);
    await app.button(answer).click();
    return (await results)[0];
  };
  const greet = `python3 -c 'print("once"); import greeter; print(greeter.WORD)'`;

  expect(await answering('Deny', 'greeter, wording', greet)).toContain('did not allow the download');
  expect(index.requests).toEqual([]);
  expect(await answering('Allow once', 'greeter, wording', greet)).toBe('once\nhello 42');
  expect(await execute(app, greet)).toEqual(['once\nhello 42']);
  expect(index.requests).toHaveLength(2);

  const refused = await answering('Allow once', 'altered', `python3 -c 'import altered'`);
  expect(refused).toContain('does not match its SHA-256 hash');
  expect(refused).not.toContain('TAMPERED');
  index.close();
});
