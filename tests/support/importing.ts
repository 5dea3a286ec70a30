import 'fake-indexeddb/auto';
import { readText } from '../../src/agent/files.ts';
import { writesOf } from '../../src/agent/memory-files.ts';
import { parseSkill } from '../../src/skills/parse.ts';
import { isSkillFile } from '../../src/skills/paths.ts';
import { scanSkills } from '../../src/skills/scan.ts';
import { readContents } from '../../src/workspace/export/write-zip.ts';
import { addSkills } from '../../src/workspace/import/apply.ts';
import { findSkills } from '../../src/workspace/import/find-skills.ts';
import { isLoadable, planImport } from '../../src/workspace/import/plan.ts';
import { openStore } from '../../src/workspace/open-store.ts';

/** A stored workspace, with the steps of an import as the dialog takes them. */
export async function workspaceWith(contents = {}, sources = ['/skills/']) {
  const store = await openStore();
  const { files } = await store.open((await store.create('Test', writesOf(contents))).id);

  async function scan() {
    const parsed = new Map();
    for (const path of [...files.entries.keys()].filter(isSkillFile)) {
      parsed.set(path, parseSkill(path, await readText(files, path)));
    }
    return scanSkills(parsed, sources);
  }

  async function preview(incoming) {
    const found = await findSkills(await incoming);
    return { found, ...planImport(found.skills, { ...(await scan()), entries: files.entries, sources }) };
  }

  async function add(incoming) {
    const plan = await preview(incoming);
    await addSkills(files, plan.skills.filter(isLoadable));
    return plan;
  }

  return { store, files, scan, preview, add, paths: () => [...files.entries.keys()].sort() };
}

export const contentsOf = (files) => readContents(files, [...files.entries.values()]);
