import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MemoryFiles } from '../../src/agent/memory-files.ts';
import { parseSkill } from '../../src/skills/parse.ts';
import { checkPortability } from '../../src/skills/portability.ts';
import { decodeText } from '../../src/skills/text.ts';
import { prepareWorkspace } from '../../src/workspace/export/prepared.ts';
import { prepareSkill } from '../../src/workspace/export/skill-zip.ts';
import { writeZip } from '../../src/workspace/export/write-zip.ts';
import { createWorkspace } from '../../src/workspace/import/apply.ts';
import { fromZip } from '../../src/workspace/import/from-zip.ts';
import { contentsOf, workspaceWith } from '../support/importing.ts';
import { bytesOf, skillText, unzip } from '../support/zips.ts';

const fileOf = async ({ contents, comment, fileName }) =>
  new File([await writeZip(contents, { comment })], fileName);

test('any workspace survives export and import, byte for byte', async () => {
  const { store } = await workspaceWith();
  const odd = fc.constantFrom('.DS_Store', '__proto__', 'a\\b', 'SKILL.md', ' ', '周报', '\uFEFFa');
  const name = fc.oneof(
    odd,
    fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/[/\\]|^\.\.?$/.test(text)),
  );
  const path = fc.tuple(name, name).map(([folder, file]) => `/f${folder}/${file}`);
  const large = fc.constant(Uint8Array.from({ length: 700_000 }, (_, at) => (at * at) % 251));
  const content = fc.oneof({ arbitrary: fc.uint8Array(), weight: 20 }, { arbitrary: large, weight: 1 });
  await fc.assert(
    fc.asyncProperty(fc.dictionary(path, content), async (contents) => {
      const incoming = await fromZip(
        await fileOf(await prepareWorkspace(await MemoryFiles.from(contents), 'Mine')),
      );
      expect(incoming.isWorkspace).toBe(true);
      const { files, info } = await store.open((await createWorkspace(store, incoming)).id);
      const differing = [...(await contentsOf(files))].filter(([path, bytes]) =>
        Buffer.compare(bytes, contents[path]),
      );
      expect([info.name, files.entries.size, differing]).toEqual(['Mine', Object.keys(contents).length, []]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('an archive of a newer format is refused', async () => {
  const file = await fileOf({
    contents: new Map(),
    comment: 'Skillscope workspace, format 2',
    fileName: 'a.zip',
  });
  await expect(fromZip(file)).rejects.toThrow('newer Skillscope');
});

test('a name that Windows would unpack outside its folder is not exported', async () => {
  await expect(writeZip(new Map([['/skills/a/..\\..\\x', bytesOf('')]]))).rejects.toThrow('Rename');
});

const ODD = `\uFEFF${skillText('notes', 'Use when: a call ends', 'version: 1.10\nmetadata:\n  owner: ops\n')}`;
const oddSkill = () =>
  MemoryFiles.from({
    '/skills/old/skill.md': ODD,
    '/skills/old/a/b.py': '#!x',
    '/skills/older/SKILL.md': '',
  });

test('a skill is one folder named like it, with its bytes as they are', async () => {
  const prepared = await prepareSkill(await oddSkill(), '/skills/old/skill.md', false);
  expect(unzip(await (await fileOf(prepared)).arrayBuffer())).toEqual({
    'notes/skill.md': bytesOf(ODD),
    'notes/a/b.py': bytesOf('#!x'),
  });
  expect(prepared.fixes).toHaveLength(4);
  expect(prepared.warnings).not.toEqual([]);
});

test('with the fixes, it meets the specification and says the same', async () => {
  const { contents, warnings } = await prepareSkill(await oddSkill(), '/skills/old/skill.md', true);
  const bytes = contents.get('/notes/SKILL.md');
  expect([...contents.keys()]).toEqual(['/notes/SKILL.md', '/notes/a/b.py']);
  expect(checkPortability('/notes/SKILL.md', bytes).specification.reasons).toEqual([]);
  expect(decodeText(bytes)).toMatch(
    /Use when: a call ends.*version: '1.10'\n {2}owner: ops\n---\n\n# Steps\n$/s,
  );
  expect(warnings).toEqual([]);
});

test('the fixes never hand a hidden skill to the model', async () => {
  const path = '/skills/deploy/SKILL.md';
  const text = skillText('deploy', 'Ships it', 'disable-model-invocation: true\nmodel: any\n');
  const { contents, warnings } = await prepareSkill(await MemoryFiles.from({ [path]: text }), path, true);
  expect(parseSkill(path, decodeText(contents.get('/deploy/SKILL.md'))).value.hidden).toBe(true);
  expect(warnings).toEqual([{ about: 'deploy', text: expect.stringContaining('disable-model-invocation') }]);
});
