import { expect, test } from 'vitest';
import { readText, undoChanges } from '../../src/agent/files.ts';
import { harness } from '../support/harness.ts';
import { workspaceOf } from '../support/workspaces.ts';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

async function start(files = {}, agent = {}) {
  const run = await harness(workspaceOf({ agent, skills: { notes: '' }, tools: ['secret'], files }));
  const call = async (name, input) => {
    await run.send('Go', { call: [[name, input]] }, { say: 'Done.' });
    return run.events('tool-end').at(-1).output;
  };
  return { files: run.files, call };
}

test('read_file stops at 1,000 lines and says how to go on', async () => {
  const { call } = await start({
    '/scratch/long.txt': Array.from({ length: 1200 }, (_, row) => `row ${row + 1}\n`).join(''),
  });
  expect((await call('read_file', { file_path: '/scratch/long.txt' })).text).toMatch(
    /row 1000\n\[Lines 1-1000 of 1200. For more, use offset 1000.]$/,
  );
  expect((await call('read_file', { file_path: '/scratch/long.txt', offset: 1198 })).text).toBe(
    'row 1199\nrow 1200',
  );
});

test('read_file gives the same text however the file was saved', async () => {
  const text = 'één\n周报\n';
  const saved = [
    text,
    `\uFEFF${text}`,
    text.replaceAll('\n', '\r\n'),
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
  ];
  for (const content of saved) {
    const { call } = await start({ '/scratch/a.txt': content });
    expect((await call('read_file', { file_path: '/scratch/a.txt' })).text).toBe('één\n周报');
  }
});

test('read_file hands over an image by its real type, and refuses other binaries', async () => {
  const { call } = await start({ '/scratch/a.JPG': PNG, '/scratch/b.png': 'text', '/scratch/c.bin': PNG });
  expect((await call('read_file', { file_path: '/scratch/a.JPG' })).media).toEqual({
    mediaType: 'image/png',
    base64: PNG.toString('base64'),
  });
  expect((await call('read_file', { file_path: '/scratch/b.png' })).text).toMatch(/not the image/);
  expect((await call('read_file', { file_path: '/scratch/c.bin' })).text).toMatch(/binary/);
});

test.each([[['/skills/']], [['/']]])(
  'with sources %j, agent.yaml and tools/ are out of reach',
  async (sources) => {
    const { call, files } = await start({}, { sources });
    const before = files.entries;
    for (const file_path of [
      '/agent.yaml',
      '/skills/../agent.yaml',
      '/tools/secret.yaml',
      'tools/secret.yaml',
    ]) {
      for (const [name, rest] of [
        ['read_file'],
        ['delete'],
        ['write_file', { content: 'x' }],
        ['edit_file', { old_string: 'a', new_string: 'b' }],
      ]) {
        expect(await call(name, { file_path, ...rest })).toMatchObject({ isError: true });
      }
    }
    expect((await call('ls', {})).text).toBe('/skills/\n/scratch/');
    expect((await call('glob', { pattern: '**' })).text).toBe('/skills/notes/SKILL.md');
    expect((await call('grep', { pattern: 'secret' })).text).toBe('No lines match.');
    expect(files.entries).toBe(before);
  },
);

test('edit_file keeps line ends, takes replacements literally and refuses ambiguity', async () => {
  const { call, files } = await start({ '/scratch/a.txt': 'one\r\ntwo\r\ntwo\r\n' });
  const edit = (old_string, new_string, rest) =>
    call('edit_file', { file_path: '/scratch/a.txt', old_string, new_string, ...rest });
  expect((await edit('two', 'x')).text).toMatch(/occurs 2 times/);
  await edit('one\ntwo', '$&\n1');
  expect(await readText(files, '/scratch/a.txt')).toBe('$&\r\n1\r\ntwo\r\n');
});

test('a write and a deletion can be undone, but not over a later change', async () => {
  const { call, files } = await start({ '/scratch/a/b.txt': 'first' });
  const written = await call('write_file', { file_path: '/scratch/a/b.txt', content: 'second' });
  const deleted = await call('delete', { file_path: '/scratch/a' });
  await expect(files.commit(undoChanges(written.revisions))).rejects.toThrow(/changed elsewhere/);
  await files.commit(undoChanges(deleted.revisions));
  await files.commit(undoChanges(written.revisions));
  expect(await readText(files, '/scratch/a/b.txt')).toBe('first');
});

test('grep is literal and glob is bounded, so no pattern runs away', async () => {
  const { call } = await start({
    [`/scratch/${'a'.repeat(80)}.txt`]: `${'a'.repeat(5000)}!\n(a+)+$`,
    '/scratch/b.md': '(a+)+$',
  });
  expect((await call('grep', { pattern: '(a+)+$', glob: '*.txt' })).text).toMatch(
    /^\S+\.txt:2: \(a\+\)\+\$$/,
  );
  expect((await call('glob', { pattern: `/scratch/${'*a'.repeat(30)}b` })).text).toMatch(/at most/);
  expect((await call('glob', { pattern: '/scratch/(a+)+*b' })).text).toBe('No files match.');
  expect((await call('glob', { pattern: '*.{md,py}', path: '/scratch' })).text).toBe('/scratch/b.md');
});

test('a workspace tool checks its input, and answers with the first matching case', async () => {
  const tool = `description: Looks up an order.
input_schema: { type: object, properties: { id: { type: string } }, required: [id] }
cases:
  - { when: { id: A1 }, result: { total: 3 } }
  - { when: { id: a1 }, result: never }
error: No such order.`;
  const { call } = await start({ '/tools/order.yaml': tool }, { tools: ['order'] });
  expect(await call('order', { id: 'a1' })).toEqual({ text: '{"total":3}' });
  expect(await call('order', { id: 'B2' })).toEqual({ text: 'No such order.', isError: true });
  expect((await call('order', { id: 7 })).text).toMatch(/^Invalid input.\nid: .*string/);
  expect((await call('order', {})).text).toMatch(/required property "id"/);
});
