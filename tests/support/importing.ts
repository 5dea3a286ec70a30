import 'fake-indexeddb/auto';
import { writesOf } from '../../src/agent/memory-files.ts';
import { SnapshotReader } from '../../src/runtime/snapshot.ts';
import { readContents } from '../../src/workspace/export/write-zip.ts';
import { addSkills } from '../../src/workspace/import/apply.ts';
import { findSkills } from '../../src/workspace/import/find-skills.ts';
import { isLoadable, planImport } from '../../src/workspace/import/plan.ts';
import { openStore } from '../../src/workspace/open-store.ts';

/** A stored workspace, with the steps of an import as the dialog takes them. */
export async function workspaceWith(contents = {}) {
  const store = await openStore();
  const { files, info } = await store.open((await store.create('Test', writesOf(contents))).id);
  const reader = new SnapshotReader(files);
  const scan = async () => (await reader.read()).scan;

  async function preview(incoming) {
    const found = await findSkills(await incoming);
    const { entries, settings, scan } = await reader.read();
    return {
      found,
      ...planImport(found.skills, { entries, sources: settings.sources, candidates: scan.candidates }),
    };
  }

  async function add(incoming) {
    const plan = await preview(incoming);
    await addSkills(files, plan.skills.filter(isLoadable));
    return plan;
  }

  return { store, info, files, scan, preview, add, paths: () => [...files.entries.keys()].sort() };
}

export const contentsOf = (files) => readContents(files, [...files.entries.values()]);
