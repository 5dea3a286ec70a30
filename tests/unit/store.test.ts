import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { ConflictError, readText, readVersion, undoChanges } from '../../src/agent/files.ts';
import { MemoryFiles, writesOf } from '../../src/agent/memory-files.ts';
import { openStore } from '../../src/workspace/open-store.ts';
import { ThreadConflictError } from '../../src/workspace/store.ts';

beforeEach(() => void vi.stubGlobal('indexedDB', new IDBFactory()));
afterEach(() => void vi.useRealTimers());

async function openWith(contents = {}) {
  const store = await openStore();
  const { id } = await store.create('Test', writesOf(contents));
  return { store, id, inAnotherTab: async () => (await openStore()).open(id), ...(await store.open(id)) };
}

const rowsOf = async (table) => (await openDB('skillscope')).getAll(table);
const thread = { id: 't', title: 'Thread', created: 1, updated: 1 };

describe('files', () => {
  test('random commits agree with files in memory, and every version stays readable', async () => {
    const filler = 'The same long paragraph. '.repeat(20);
    const text = fc
      .tuple(fc.string(), fc.boolean())
      .map(([edit, long]) => (long ? filler + edit + filler : edit));
    const change = fc.tuple(fc.constantFrom('/a', '/b/c', '/b/周报'), fc.option(text));
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(change, { minLength: 1, maxLength: 2 }), { size: 'medium' }),
        async (steps) => {
          const { files, inAnotherTab } = await openWith();
          const model = new MemoryFiles();
          const versions = new Map();
          for (const step of steps) {
            const changes = step.map(([path, text]) =>
              text === null ? { kind: 'delete', path } : writesOf({ [path]: text })[0],
            );
            await model.commit(changes);
            const revisions = await files.commit(changes, 'user');
            revisions.forEach(({ after }, index) => after && versions.set(after, changes[index].bytes));
          }
          const reopened = (await inAnotherTab()).files;
          expect(reopened.entries).toEqual(files.entries);
          expect([...reopened.entries.keys()]).toEqual([...model.entries.keys()]);
          for (const path of model.entries.keys()) {
            expect(await readText(reopened, path)).toBe(await readText(model, path));
          }
          expect(await reopened.readVersions([...versions.keys()])).toEqual([...versions.values()]);
        },
      ),
      { seed: 1, numRuns: 15 },
    );
  });

  test('a stale writer is refused, though its tab has not heard of the change', async () => {
    const { files, inAnotherTab } = await openWith({ '/a': 'one' });
    const other = await inAnotherTab();
    other.close();
    const expected = files.entries.get('/a').version;
    await files.commit(writesOf({ '/a': 'two' }), 'user');
    const [write, extra] = writesOf({ '/a': 'three', '/b': 'extra' });
    await expect(other.files.commit([extra, { ...write, expect: expected }], 'user')).rejects.toThrow(
      ConflictError,
    );
    await expect(other.files.commit([{ ...write, expect: expected }], 'user')).rejects.toThrow(ConflictError);
    expect(await readText(other.files, '/a')).toBe('two');
    expect(other.files.entries.has('/b')).toBe(false);
  });

  test('other tabs see a change', async () => {
    const { files, inAnotherTab } = await openWith();
    const other = await inAnotherTab();
    const heard = new Promise((resolve) => other.files.subscribe(resolve));
    await files.commit(writesOf({ '/a': 'one' }), 'user');
    await heard;
    expect(await readText(other.files, '/a')).toBe('one');
  });

  test('a path cannot be both a file and a folder', async () => {
    const { files } = await openWith({ '/a/b': 'file' });
    await expect(files.commit(writesOf({ '/a': '' }), 'user')).rejects.toThrow('/a cannot be both');
    await expect(files.commit(writesOf({ '/a/b/c/d': '' }), 'user')).rejects.toThrow('/a/b cannot be both');
    await files.commit([...writesOf({ '/a': '' }), { kind: 'delete', path: '/a/b' }], 'user');
    expect([...files.entries.keys()]).toEqual(['/a']);
  });

  test('a commit can be undone, and an unknown version cannot be linked', async () => {
    const { files } = await openWith({ '/a': 'one', '/b': 'two' });
    const revisions = await files.commit(
      [...writesOf({ '/a': 'changed' }), { kind: 'delete', path: '/b' }],
      'agent',
    );
    await files.commit(undoChanges(revisions), 'user');
    expect([await readText(files, '/a'), await readText(files, '/b')]).toEqual(['one', 'two']);
    expect(files.entries.get('/a').size).toBe(3);
    await expect(files.commit([{ kind: 'link', path: '/c', version: 'none' }], 'user')).rejects.toThrow(
      'not stored',
    );
  });

  test('a cancelled commit leaves nothing behind', async () => {
    const { store, files } = await openWith();
    const big = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`/${i}`, new Uint8Array(200_000)]));
    const cancelling = () => {
      const controller = new AbortController();
      return { signal: controller.signal, onProgress: () => controller.abort() };
    };
    await expect(files.commit(writesOf(big), 'import', cancelling())).rejects.toThrow(/abort/);
    await expect(store.create('Other', writesOf(big), cancelling())).rejects.toThrow(/abort/);
    expect(files.entries.size).toBe(0);
    expect(await store.list()).toHaveLength(1);
    expect(await rowsOf('packs')).toEqual([]);
  });

  test('hundreds of autosaves cost a fraction of their size, and reopen', async () => {
    const { files, inAnotherTab } = await openWith();
    const textAt = (count) => `${'a'.repeat(3000)}${'b'.repeat(count)}${'c'.repeat(3000)}`;
    for (let count = 0; count < 300; count++) await files.commit(writesOf({ '/a': textAt(count) }), 'user');
    const stored = (await rowsOf('packs'))
      .flat()
      .reduce((sum, content) => sum + (content.bytes ?? content).length, 0);
    expect(stored).toBeLessThan((300 * 6000) / 20);
    expect(await readText((await inAnotherTab()).files, '/a')).toBe(textAt(299));
  });

  test('history joins a burst of typing, and keeps what came before a pause, a cut or the agent', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const long = 'x'.repeat(100);
    const { files } = await openWith({ '/a': long, '/b': '' });
    const save = (text, author = 'user') => files.commit(writesOf({ '/a': text }), author);
    for (const typed of ['1', '12', '123']) await save(long + typed);
    vi.advanceTimersByTime(60_000);
    for (const typed of ['1234', '12345']) await save(long + typed);
    await save('');
    await save('!', 'agent');
    const sizes = [];
    for (const { after } of await files.history('/a')) sizes.push((await readVersion(files, after)).length);
    expect(sizes).toEqual([1, 0, 105, 103, 100]);
    expect(await files.history()).toHaveLength(6);
  });

  test('history keeps typing that a restore, another tab or a paste of the same length replaces', async () => {
    const { files, inAnotherTab } = await openWith({ '/a': '' });
    const other = (await inAnotherTab()).files;
    const { version } = files.entries.get('/a');
    await files.commit(writesOf({ '/a': 'typed' }), 'user');
    await files.commit([{ kind: 'link', path: '/a', version }], 'user');
    await files.commit(writesOf({ '/a': 'mine' }), 'user');
    await other.commit(writesOf({ '/a': 'y'.repeat(50) }), 'user');
    await other.commit(writesOf({ '/a': 'z'.repeat(50) }), 'user');
    expect(await files.history('/a')).toHaveLength(6);
  });
});

test('threads load from any event, and refuse an append at the wrong place', async () => {
  const { threads } = await openWith();
  await threads.append(thread, 0, ['a', ['b'], 'c']);
  await threads.append({ ...thread, title: 'Renamed' }, 3, []);
  await expect(threads.append(thread, 2, ['x'])).rejects.toThrow(ThreadConflictError);
  await threads.append({ ...thread, id: 'u', updated: 2 }, 0, ['other']);
  expect((await threads.list()).map(({ title }) => title)).toEqual(['Thread', 'Renamed']);
  await threads.append(thread, 3, ['d']);
  const all = ['a', ['b'], 'c', 'd'];
  for (let from = 0; from <= 5; from++) expect(await threads.load('t', from)).toEqual(all.slice(from));
  await threads.delete('t');
  expect([await threads.load('t'), await threads.load('u')]).toEqual([[], ['other']]);
});

test('records are listed and deleted by prefix', async () => {
  const { records } = await openWith();
  await records.put(Object.entries({ 'run/2': 2, 'run/1': 1, runs: 3 }));
  expect(await records.list('run/')).toEqual([1, 2]);
  await records.delete('run/');
  expect([await records.get('run/1'), await records.get('runs')]).toEqual([undefined, 3]);
});

test('deleting a workspace removes all of it, only it, and stops later writes', async () => {
  const kept = await openWith({ '/kept': 'kept' });
  const { store, id, files, threads, records } = await openWith({ '/a': 'one' });
  await threads.append(thread, 0, ['a']);
  await records.put([['key', 1]]);
  await store.delete(id);
  await expect(files.commit(writesOf({ '/a': 'two' }), 'user')).rejects.toThrow('has been deleted');
  expect((await store.list()).map(({ id }) => id)).toEqual([kept.id]);
  const counts = await Promise.all(['commits', 'packs', 'threads', 'events', 'records'].map(rowsOf));
  expect(counts.map(({ length }) => length)).toEqual([1, 1, 0, 0, 0]);
});

test('a database from a newer version is reported, not hidden', async () => {
  (await openDB('skillscope', 99)).close();
  await expect(openStore()).rejects.toThrow('newer Skillscope');
});
