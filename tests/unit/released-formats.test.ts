// What each release stored or exported, frozen in tests/released/. Those files are never rewritten.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { readdirSync, readFileSync } from 'node:fs';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { readText, readVersion } from '../../src/agent/files.ts';
import { faultsOf } from '../../src/evals/results.ts';
import { listRuns, loadRun, loadThread, resultsOf } from '../../src/evals/run-store.ts';
import { toRequest } from '../../src/models/anthropic/request.ts';
import { ThreadLog } from '../../src/runtime/thread-log.ts';
import { decodeText, encodeText } from '../../src/skills/text.ts';
import { createWorkspace } from '../../src/workspace/import/apply.ts';
import { fromZip } from '../../src/workspace/import/from-zip.ts';
import { openStore } from '../../src/workspace/open-store.ts';
import { restoreReplay } from '../../src/workspace/replay/restore-replay.ts';

const ALPHA = '/skills/alpha/SKILL.md';

beforeEach(() => void vi.stubGlobal('indexedDB', new IDBFactory()));

describe.each(readdirSync('tests/released'))('release %s', (release) => {
  const frozen = (name) => readFileSync(`tests/released/${release}/${name}`);

  async function openOnly() {
    const store = await openStore();
    const [{ id }] = await store.list();
    const workspace = await store.open(id);
    expect(workspace.files.entries.size).toBe(5);
    expect(await readText(workspace.files, ALPHA)).toContain('include_tools: lost\n---');
    return workspace;
  }

  async function expectSameRequest({ threads }) {
    const { thread } = await ThreadLog.open(threads, (await threads.list())[0]);
    expect(toRequest(thread.calls.at(-1).prompt)).toEqual(JSON.parse(frozen('last-request.json')));
  }

  test('its database opens with its files, history, thread and test run', async () => {
    const { version, tables } = JSON.parse(frozen('database.json'), (_, value) =>
      value?.utf8 === undefined ? value : encodeText(value.utf8),
    );
    const database = await openDB('skillscope', version, {
      upgrade(created) {
        for (const [name, rows] of Object.entries(tables)) {
          const table = created.createObjectStore(name);
          for (const [key, value] of rows) table.put(value, key);
        }
      },
    });
    database.close();

    const workspace = await openOnly();
    const [{ before }] = await workspace.files.history(ALPHA);
    expect(decodeText(await readVersion(workspace.files, before))).toContain('include_tools: find');
    await expectSameRequest(workspace);
    const [{ id }] = await listRuns(workspace.records);
    const [result] = resultsOf(await loadRun(workspace.records, id));
    expect(faultsOf(result)[0]).toContain('never offered');
    expect((await loadThread(workspace.records, id, result.outcomes[0].key)).calls).toHaveLength(2);
  });

  test('its workspace archive imports', async () => {
    await createWorkspace(await openStore(), await fromZip(new File([frozen('workspace.zip')], 'a.zip')));
    expect((await openOnly()).info.name).toBe('Test workspace');
  });

  test('its replay imports', async () => {
    await restoreReplay(await openStore(), new Blob([frozen('replay.html')]));
    await expectSameRequest(await openOnly());
  });
});
