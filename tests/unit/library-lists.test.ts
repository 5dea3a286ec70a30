import { expect, test } from 'vitest';
import { groupByFolder, listRows, topPaths } from '../../src/ui/library/tree-rows.ts';
import { listDeleted, listVersions } from '../../src/workspace/versions.ts';

const entriesOf = (...paths) => new Map(paths.map((path) => [path, {}]));

test('the tree leads with sources and with each SKILL.md', () => {
  const folders = groupByFolder(entriesOf('/agent.yaml', '/a/x', '/z/s/a.md', '/z/s/b/c', '/z/s/SKILL.md'));
  const rows = listRows(folders, topPaths(folders, ['/z/']), (folder) => folder !== '/a/');
  expect(rows.map(({ path, depth }) => `${depth} ${path}`)).toEqual([
    '0 /z/',
    '1 /z/s/',
    '2 /z/s/SKILL.md',
    '2 /z/s/b/',
    '3 /z/s/b/c',
    '2 /z/s/a.md',
    '0 /a/',
    '0 /agent.yaml',
    '0 /scratch/',
  ]);
});

test('the tree is built again only when paths change', () => {
  const folders = groupByFolder(entriesOf('/a', '/b'));
  expect(groupByFolder(entriesOf('/a', '/b'))).toBe(folders);
  expect(groupByFolder(entriesOf('/a', '/c')).get('/')).toContain('/c');
});

const HISTORY = [
  { path: '/old', after: 'v1', author: 'import', at: 1 },
  { path: '/gone', after: 'g1', author: 'import', at: 1 },
  { path: '/old', before: 'v1', after: 'v2', author: 'agent', at: 2 },
  { path: '/old', before: 'v2', author: 'user', at: 3 },
  { path: '/new', after: 'v2', author: 'user', at: 3 },
  { path: '/old', after: 'unrelated', author: 'user', at: 4 },
  { path: '/gone', before: 'g1', author: 'agent', at: 5 },
].reverse();

test('a file’s versions follow it through a rename', () => {
  expect(listVersions(HISTORY, '/new').map(({ version, change }) => `${change} ${version}`)).toEqual([
    'Moved here v2',
    'Edited v2',
    'Created v1',
  ]);
});

test('a moved file does not count as deleted', () => {
  expect(listDeleted(HISTORY, entriesOf('/new'))).toMatchObject([
    { path: '/gone', version: 'g1', author: 'agent' },
  ]);
});
