import { expect, onTestFinished, test } from 'vitest';
import { fromGitHub } from '../../src/workspace/import/from-github.ts';
import { parseGitHubUrl } from '../../src/workspace/import/github-url.ts';
import { startFakeGitHub } from '../support/fake-github.ts';
import { contentsOf, workspaceWith } from '../support/importing.ts';
import { skillText } from '../support/zips.ts';

const IMAGE = new Uint8Array([0, 255, 13, 10]);
const FILES = {
  'README.md': 'Read me',
  'one/a/SKILL.md': skillText('a'),
  'one/a/图 #1?.png': IMAGE,
  'one/a/link': null,
  'one/b/SKILL.md': skillText('b'),
  'one-more/c/SKILL.md': skillText('c'),
};
const A = ['/skills/a/SKILL.md', '/skills/a/图 #1?.png'];
const [B, C] = ['/skills/b/SKILL.md', '/skills/c/SKILL.md'];

async function importFrom(path, options?, files = FILES) {
  const github = await startFakeGitHub(files, options);
  onTestFinished(github.close);
  const workspace = await workspaceWith();
  const plan = await workspace.add(fromGitHub(parseGitHubUrl(`https://github.com/${path}`), github.hosts));
  return { ...workspace, ...plan, github };
}

test('a repository comes in byte for byte, and only its skills are downloaded', async () => {
  const { paths, files, found, github } = await importFrom('example/skills');
  expect(paths()).toEqual([...A, B, C]);
  expect((await contentsOf(files)).get(A[1])).toEqual(IMAGE);
  expect(found.notes).toContain('Left out 1 symbolic link.');
  expect(github.downloads).toHaveLength(4);
});

test.each([
  ['a subfolder', 'tree/main/one', {}, [...A, B]],
  ['a link to a SKILL.md', 'blob/main/one/a/SKILL.md?plain=1#L2', {}, A],
  ['a branch with a slash', 'tree/fix/typo/one-more', { branch: 'fix/typo' }, [C]],
  ['a truncated tree', '', { maxListed: 3 }, [...A, B, C]],
  ['a subfolder of a truncated tree', 'tree/main/one/b', { maxListed: 3 }, [B]],
])('%s', async (_, path, options, expected) => {
  expect((await importFrom(`example/skills/${path}`, options)).paths()).toEqual(expected);
});

test.each([
  ['example/skills', { allowance: 1 }, 'rate limit is used up. Try again in 30 minutes'],
  ['example/skills', { maxListed: 2 }, 'too large for GitHub to list'],
  ['example/private', {}, 'no public repository example/private'],
  ['example/skills/tree/gone/one', {}, 'with a branch gone'],
  ['example/skills/tree/main/none', {}, 'has no folder none'],
])('%s with %o is explained', async (path, options, message) => {
  await expect(importFrom(path, options)).rejects.toThrow(message);
});

test('addresses are read as they are copied, and others are not taken', () => {
  const repository = { owner: 'a', repository: 'b.js', rest: [], isFile: false };
  for (const url of [' https://github.com/a/b.js/ ', 'github.com/a/b.js.git', 'git@github.com:a/b.js.git']) {
    expect(parseGitHubUrl(url)).toEqual(repository);
  }
  expect(
    parseGitHubUrl('https://raw.githubusercontent.com/a/b/refs/heads/main/x%20y/SKILL.md'),
  ).toMatchObject({
    rest: ['main', 'x y', 'SKILL.md'],
    isFile: true,
  });
  for (const url of [
    'https://github.com.example/a/b',
    'github.com/a',
    'github.com/a/b/issues/1',
    'github.com/a/..',
  ]) {
    expect(parseGitHubUrl(url)).toBeUndefined();
  }
});
