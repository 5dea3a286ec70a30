import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readText } from '../../src/agent/files.ts';
import { MemoryFiles } from '../../src/agent/memory-files.ts';
import { decodeText, encodeText } from '../../src/skills/text.ts';
import { FsError } from '../../src/tools/sandbox/inside/fs-error.ts';
import { isFolder, Volume } from '../../src/tools/sandbox/inside/volume.ts';
import { LIMITS } from '../../src/tools/sandbox/limits.ts';
import { asShellScript } from '../../src/tools/sandbox/script-command.ts';
import { Disk } from '../../src/tools/sandbox/shell/disk.ts';
import { listFiles, planChanges } from '../../src/tools/sandbox/workspace-changes.ts';

const REACH = ['/skills/', '/scratch/'];
const NO_CHANGE = { removed: [], written: [], emptyFolders: [] };

async function volumeOf(files) {
  const { listing, emptyFolders } = listFiles(files.entries);
  const texts = new Map();
  for (const path of listing.paths) texts.set(path, await readText(files, path));
  const open = (delta) => new Volume(listing, delta, (path) => encodeText(texts.get(path)));
  return { open, volume: open({ ...NO_CHANGE, emptyFolders: [...emptyFolders, ...REACH] }) };
}

const contentsOf = (volume) =>
  Object.fromEntries(
    [...volume.walk('/')].map(([path, node]) => [
      path,
      isFolder(node) ? null : decodeText(volume.read(node)),
    ]),
  );

describe('the volume', () => {
  test('is the same in the next process and the next command, whatever was done to it', async () => {
    const path = fc
      .array(fc.constantFrom('a', 'b', '__proto__'), { minLength: 1, maxLength: 3 })
      .map((names) => `/scratch/${names.join('/')}`);
    const operations = {
      write: (volume, path, text) => volume.write(volume.create(path), encodeText(text)),
      append: (volume, path, text) => volume.write(volume.create(path, true), encodeText(text)),
      shorten: (volume, path) => volume.resize(volume.file(path), 1),
      mkdir: (volume, path) => volume.makeFolder(path, true),
      remove: (volume, path) => volume.remove(path, true),
      move: (volume, from, to) => volume.move(from, to),
      copy: (volume, from, to) => volume.copy(from, to, true),
    };
    const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(operations)), path, path), {
      maxLength: 15,
    });
    await fc.assert(
      fc.asyncProperty(steps, async (steps) => {
        const files = await MemoryFiles.from({
          '/scratch/a/a': 'one',
          '/scratch/a/b/a': 'two',
          '/scratch/b': 'three',
        });
        const { volume, open } = await volumeOf(files);
        for (const [name, first, second] of steps) {
          try {
            operations[name](volume, first, second);
          } catch (error) {
            if (!(error instanceof FsError)) throw error;
          }
        }
        expect(contentsOf(open(volume.delta()))).toEqual(contentsOf(volume));
        await files.commit(planChanges(volume.delta(), files.entries, REACH).changes);
        expect(contentsOf((await volumeOf(files)).volume)).toEqual(contentsOf(volume));
      }),
      { seed: 5, numRuns: 500 },
    );
  });

  test('fills a gap with zeros, not with bytes that were cut off', async () => {
    const { volume } = await volumeOf(new MemoryFiles());
    const file = volume.create('/scratch/a');
    volume.write(file, Uint8Array.of(1, 2, 3, 4));
    volume.resize(file, 1);
    volume.write(file, Uint8Array.of(9), 3);
    expect([...volume.read(file)]).toEqual([1, 0, 0, 9]);
  });
});

describe('changes that come back from the sandbox', () => {
  const write = (path, content = encodeText('x')) => ({ path, modified: 0, content });

  test('stay within reach', async () => {
    const { entries } = await MemoryFiles.from({ '/skills/a': 'a' });
    const outside = [
      '/agent.yaml',
      '/scratch/../tools/a.yaml',
      '/scratch//a',
      '/scratch/',
      'scratch/a',
      '/scratchy',
    ];
    const delta = {
      removed: ['/agent.yaml', '/skills/missing'],
      written: [...outside.map((path) => write(path)), write('/scratch/copy', '/agent.yaml')],
      emptyFolders: ['/tools/', '/scratch/../', '/scratch/no-slash'],
    };
    expect(planChanges(delta, entries, REACH)).toEqual({ changes: [], discarded: outside });
  });

  test('never overwrite an edit that was made during the run', async () => {
    const files = await MemoryFiles.from({ '/skills/a': 'a' });
    const { changes } = planChanges({ ...NO_CHANGE, written: [write('/skills/a')] }, files.entries, REACH);
    await files.commit([{ kind: 'write', path: '/skills/a', bytes: encodeText('edited') }]);
    await expect(files.commit(changes)).rejects.toThrow('changed elsewhere');
  });

  test('are refused over the limit', () => {
    const written = Array.from({ length: LIMITS.newFiles + 1 }, (_, n) => write(`/scratch/${n}`));
    expect(() => planChanges({ ...NO_CHANGE, written }, new Map(), REACH)).toThrow('more than the limit');
  });
});

test('among 10,000 skills, one read fetches one skill, and reading all takes few requests', async () => {
  const paths = Array.from({ length: 10_000 }, (_, n) => [
    `/skills/s${n}/SKILL.md`,
    `/skills/s${n}/run.py`,
  ]).flat();
  const requests: string[][] = [];
  const read = async (paths) => (requests.push(paths), paths.map(encodeText));
  const disk = new Disk(
    { paths, sizes: paths.map((path) => path.length), modified: paths.map(() => 0) },
    [],
    { read },
  );
  const text = (path) => disk.use((volume) => decodeText(volume.read(volume.file(path))));

  expect(await text('/skills/s7/run.py')).toBe('/skills/s7/run.py');
  expect(requests).toEqual([['/skills/s7/SKILL.md', '/skills/s7/run.py']]);
  expect(await Promise.all(paths.map(text))).toEqual(paths);
  expect(requests.length).toBeLessThan(100);
  expect(requests.flat()).toHaveLength(paths.length);
});

test.each([
  ['/a/run', '#!/usr/bin/env python3\r\nprint()', 'python3 /a/run "$@"'],
  ['/a/run', '#!/usr/bin/python3.12 -u\n', 'python3 -u /a/run "$@"'],
  ['/a/run.py', '#!/usr/bin/env -S uv run --script\n', 'uv run --script /a/run.py "$@"'],
  ["/a/it's $(x).JS", 'run()', `node '/a/it'\\''s $(x).JS' "$@"`],
  ['/a/run.py', '#!/bin/sh\r\necho hi\r\n', '#!/bin/sh\necho hi\n'],
])('%s starting %j runs as %j', (path, text, script) => {
  expect(asShellScript(path, text)).toBe(script);
});
