import { expect, test } from 'vitest';
import { readText } from '../../src/agent/files.ts';
import { parseAgentFile } from '../../src/workspace/agent-file.ts';
import { renameWorkspace } from '../../src/workspace/naming.ts';
import { workspaceWith } from '../support/importing.ts';

async function renamed(text, name) {
  const workspace = await workspaceWith(text === undefined ? {} : { '/agent.yaml': text });
  await renameWorkspace(workspace.store, workspace, name);
  expect((await workspace.store.open(workspace.info.id)).info.name).toBe(name);
  return readText(workspace.files, '/agent.yaml');
}

test('a rename changes the name in agent.yaml and nothing else', async () => {
  const around = (name) => `# Mine\r\nname: ${name}   # shown\r\ntools: [a,b]\r\n`;
  expect(await renamed(around('Old'), 'New name')).toBe(around('New name'));
});

test.each([undefined, '# Empty\n', 'name:\nmodel: m\n', 'name: >\n  Old\nmodel: m\n', '{"name":"Old"}'])(
  'any name stays text in %j',
  async (text) => {
    for (const name of ['a: [b] #c', 'true', '周报 1']) {
      expect(parseAgentFile(await renamed(text, name)).value.name).toBe(name);
    }
  },
);

test('a broken agent.yaml is left alone', async () => {
  expect(await renamed('name: [', 'New')).toBe('name: [');
});
