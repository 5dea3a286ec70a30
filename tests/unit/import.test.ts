import { describe, expect, test } from 'vitest';
import { ConflictError, readText } from '../../src/agent/files.ts';
import { writesOf } from '../../src/agent/memory-files.ts';
import { addSkills } from '../../src/workspace/import/apply.ts';
import { fromFiles, fromText } from '../../src/workspace/import/from-files.ts';
import { checkLimits } from '../../src/workspace/import/incoming.ts';
import { contentsOf, workspaceWith } from '../support/importing.ts';
import { bytesOf, skillText, symlinkTo, zipOf } from '../support/zips.ts';

const archive = (bytes, name = 'skills.zip') => fromFiles([new File([bytes], name)]);
const zipped = (files, name?) => archive(zipOf(files), name);
const picked = (files) =>
  fromFiles(
    Object.entries(files).map(([path, content]) =>
      Object.assign(new File([content], path.split('/').at(-1)), { webkitRelativePath: path }),
    ),
  );
const notes = skillText('notes', 'Takes minutes');

describe('a file as people save it loads, and keeps its bytes', () => {
  test.each([
    ['byte order mark', `\uFEFF${notes}`, 'Takes minutes'],
    ['UTF-16', new Uint8Array(Buffer.from(`\uFEFF${notes}`, 'utf16le')), 'Takes minutes', 'repaired'],
    ['CRLF', notes.replaceAll('\n', '\r\n'), 'Takes minutes'],
    ['folded description', skillText('notes', '>-\n  Takes\n  minutes'), 'Takes minutes'],
    ['Chinese description', skillText('notes', '记'.repeat(400)), '记'.repeat(400)],
    ['unquoted colon', skillText('notes', 'Use when: a call ends'), 'Use when: a call ends', 'repaired'],
    ['unquoted hash', skillText('notes', 'Posts to #team daily'), 'Posts to #team daily', 'repaired'],
    [
      'brackets in a key',
      skillText('notes', 'Takes minutes', 'argument-hint: [a] [b]\n'),
      'Takes minutes',
      'repaired',
    ],
    ['title above the fence', `# SKILL.md\n${notes}`, 'Takes minutes', 'repaired'],
    ['no final newline', notes.replace(/\n\n.*/s, ''), 'Takes minutes', 'repaired'],
  ])('%s', async (_, content, description, status = 'loaded') => {
    const { add, scan, files } = await workspaceWith();
    const plan = await add(zipped({ 'notes/SKILL.md': content }));
    expect(plan.skills.map(({ status }) => status)).toEqual([status]);
    expect((await scan()).skills).toMatchObject([{ name: 'notes', description }]);
    expect((await contentsOf(files)).get('/skills/notes/SKILL.md')).toEqual(bytesOf(content));
  });
});

describe('layouts', () => {
  test.each([
    [
      'a skill at the root',
      () => zipped({ 'SKILL.md': notes, 'a/b.md': '' }, 'x.skill'),
      ['notes/SKILL.md', 'notes/a/b.md'],
    ],
    ['a lower-case file name', () => zipped({ 'notes/skill.md': notes }), ['notes/skill.md']],
    ['another folder name', () => zipped({ 'vendor/SKILL.md': notes }), ['vendor/SKILL.md']],
    ['a download from GitHub', () => zipped({ 'tool-main/SKILL.md': notes }), ['notes/SKILL.md']],
    ['backslashes', () => zipped({ 'notes\\SKILL.md': notes, 'notes\\a\\': '' }), ['notes/SKILL.md']],
    [
      'litter and links',
      () =>
        zipped({
          'notes/SKILL.md': notes,
          'notes/.DS_Store': '',
          '__MACOSX/notes/._SKILL.md': '',
          'notes/l': symlinkTo('x'),
        }),
      ['notes/SKILL.md'],
    ],
    [
      'nested and hidden folders, and a skill inside a skill',
      () =>
        zipped({
          'r/README.md': '',
          'r/.claude/skills/a/SKILL.md': skillText('a'),
          'r/plugins/p/skills/b/SKILL.md': skillText('b'),
          'r/plugins/p/skills/b/assets/c/SKILL.md': skillText('c'),
        }),
      ['a/SKILL.md', 'b/SKILL.md', 'b/assets/c/SKILL.md'],
    ],
    [
      'a picked folder',
      () => picked({ 'all/notes/SKILL.md': notes, 'all/notes/.git/HEAD': '' }),
      ['notes/SKILL.md'],
    ],
    [
      'loose files',
      () => picked({ 'SKILL.md': notes, 'data.zip': 'x' }),
      ['notes/SKILL.md', 'notes/data.zip'],
    ],
    [
      'renamed downloads',
      () => picked({ 'SKILL (1).md': notes, 'b.md': skillText('b') }),
      ['b/SKILL.md', 'notes/SKILL.md'],
    ],
    [
      'several archives',
      () =>
        picked({
          'a.skill': zipOf({ 'SKILL.md': skillText('a') }),
          'b (1).zip': zipOf({ 'SKILL.md': skillText('b') }),
        }),
      ['a/SKILL.md', 'b/SKILL.md'],
    ],
    ['pasted text', () => fromText(notes), ['notes/SKILL.md']],
    ['a name that is a path', () => fromText(skillText('../../tools/x')), ['tools-x/SKILL.md']],
  ])('%s', async (_, incoming, expected) => {
    const { add, paths } = await workspaceWith();
    await add(incoming());
    expect(paths()).toEqual(expected.map((path) => `/skills/${path}`));
  });

  test('UTF-8 names are read though the zip does not flag them', async () => {
    const zip = zipOf({ '周报/SKILL.md': skillText('周报') });
    zip[7] = zip[zip.indexOf('PK\x01\x02') + 9] = 0;
    expect((await archive(zip)).files[0].path).toBe('/周报/SKILL.md');
  });

  test('agent.yaml at the root makes a workspace, and one level down offers one', async () => {
    const { preview } = await workspaceWith();
    expect((await zipped({ 'agent.yaml': '' })).isWorkspace).toBe(true);
    const wrapped = await preview(zipped({ 'w/agent.yaml': '', 'w/skills/notes/SKILL.md': notes }));
    expect(wrapped.found.workspace.files.map(({ path }) => path)).toEqual([
      '/agent.yaml',
      '/skills/notes/SKILL.md',
    ]);
    expect(
      (await preview(zipped({ 'w/agent.yaml': '', 'w/SKILL.md': notes }))).found.workspace,
    ).toBeUndefined();
  });
});

describe('the plan', () => {
  test('says why each skill is left out, and gives it a folder all the same', async () => {
    const { preview } = await workspaceWith();
    const files = { 'a/notes/SKILL.md': notes, 'b/notes/SKILL.md': notes, 'broken/SKILL.md': '# Hello' };
    expect((await preview(zipped(files))).skills).toMatchObject([
      { status: 'loaded', folder: '/skills/notes/' },
      { status: 'duplicate', folder: '/skills/notes-2/', reasons: ['a/notes/SKILL.md has the same name.'] },
      { status: 'skipped', folder: '/skills/broken/', reasons: [expect.stringContaining('frontmatter')] },
    ]);
  });

  test('updates a skill where it is, and keeps its other files and its history', async () => {
    const old = {
      '/team/old/skill.md': skillText('notes'),
      '/team/old/same.md': 'same',
      '/team/old/own.md': '',
    };
    const { add, paths, files } = await workspaceWith({
      ...old,
      '/agent.yaml': 'sources: [/skills/, /team/]',
    });
    const { skills } = await add(zipped({ 'notes/SKILL.md': notes, 'notes/same.md': 'same' }));
    expect(skills[0].overwrites.map(({ path }) => path)).toEqual(['/team/old/skill.md', '/team/old/same.md']);
    expect(paths()).toEqual(['/agent.yaml', '/team/old/SKILL.md', '/team/old/own.md', '/team/old/same.md']);
    expect(await files.history('/team/old/skill.md')).toHaveLength(2);
    expect(await files.history('/team/old/same.md')).toHaveLength(1);
  });

  test('says that a UTF-16 file is repaired, and the library then has it to check', async () => {
    const { add, scan } = await workspaceWith({});
    const { skills } = await add(zipped({ 'notes/SKILL.md': Buffer.from(`\uFEFF${notes}`, 'utf16le') }));
    expect(skills).toMatchObject([{ status: 'repaired', reasons: [expect.stringContaining('UTF-16')] }]);
    expect((await scan()).candidates).toMatchObject([{ status: 'loaded', problemCount: 1 }]);
  });

  test('never lands on a skill of another name', async () => {
    const { add, scan } = await workspaceWith({
      '/lib/notes/SKILL.md': skillText('mine'),
      '/agent.yaml': 'sources: [/lib/]',
    });
    await add(zipped({ 'notes/SKILL.md': notes }));
    expect((await scan()).skills.map(({ path }) => path)).toEqual([
      '/lib/notes/SKILL.md',
      '/lib/notes-2/SKILL.md',
    ]);
  });

  test('never turns a source into a skill', async () => {
    const { preview } = await workspaceWith({ '/agent.yaml': 'sources: [/skills/, /skills/notes/]' });
    expect((await preview(fromText(notes))).skills[0].folder).toBe('/skills/notes-2/');
  });

  test('warns when no source can hold the skills', async () => {
    const { preview } = await workspaceWith({ '/agent.yaml': 'sources: []' });
    expect((await preview(fromText(notes))).warning).toContain('Add /skills/ to sources');
  });

  test('does not overwrite a file that appeared after the preview', async () => {
    const { preview, files } = await workspaceWith();
    const { skills } = await preview(fromText(notes));
    await files.commit(writesOf({ '/skills/notes/SKILL.md': 'mine' }), 'user');
    await expect(addSkills(files, skills)).rejects.toThrow(ConflictError);
    expect(await readText(files, '/skills/notes/SKILL.md')).toBe('mine');
  });
});

describe('bad archives', () => {
  /** Sets a 32-bit field of the last file, in its own header and in the directory. */
  function patched(files, field, value) {
    const zip = zipOf(files);
    const offset = { checksum: 14, size: 22 }[field];
    zip.writeUInt32LE(value, zip.lastIndexOf('PK\x03\x04') + offset);
    zip.writeUInt32LE(value, zip.lastIndexOf('PK\x01\x02') + offset + 2);
    return zip;
  }

  test.each(['../x', 'a/../../x', '/x', 'C:/x', 'a\\..\\..\\x'])('the path %s is refused', async (path) => {
    await expect(zipped({ 'notes/SKILL.md': notes, [path]: '' })).rejects.toThrow(
      'leads outside the archive',
    );
  });

  test('what is no zip, or half of one, is refused', async () => {
    await expect(archive('Hello')).rejects.toThrow('not a zip archive');
    await expect(archive(zipOf({ 'SKILL.md': notes }).subarray(0, 60))).rejects.toThrow('is damaged');
  });

  test('the limits are checked from the directory, before anything is unpacked', async () => {
    await expect(archive(patched({ big: 'x' }, 'size', 2 ** 30))).rejects.toThrow('more than 500 MB');
    await expect(zipped({ ['a/'.repeat(600) + 'x']: '' })).rejects.toThrow('longer than');
    expect(() => checkLimits(65_001, 0)).toThrow('more than 65,000 files');
    expect(() => checkLimits(50_000, 500e6)).not.toThrow();
  });

  test.each([
    ['a small file that understates its size', 100_000, 'size', 10],
    ['a large file that understates its size', 20_000_000, 'size', 300_000],
    ['a damaged file', 100, 'checksum', 1],
  ])('%s fails the whole import', async (_, size, field, value) => {
    const { add, paths } = await workspaceWith();
    const zip = patched({ 'notes/SKILL.md': notes, 'notes/data': new Uint8Array(size) }, field, value);
    await expect(add(archive(zip))).rejects.toThrow('notes/data cannot be unpacked');
    expect(paths()).toEqual([]);
  });

  test('a cancelled import adds nothing', async () => {
    const { preview, files, paths } = await workspaceWith();
    const { skills } = await preview(zipped({ 'a/SKILL.md': skillText('a'), 'b/SKILL.md': skillText('b') }));
    for (const at of ['Reading', 'Saving']) {
      const controller = new AbortController();
      const onProgress = (step) => step === at && controller.abort();
      await expect(addSkills(files, skills, { signal: controller.signal, onProgress })).rejects.toThrow(
        /abort/,
      );
    }
    expect(paths()).toEqual([]);
  });
});
