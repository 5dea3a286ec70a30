import { isScalar, parseDocument, stringify } from 'yaml';
import { readText } from '../agent/files.ts';
import { writesOf } from '../agent/memory-files.ts';
import { AGENT_FILE, DEFAULT_SETTINGS } from '../agent/settings.ts';
import { encodeText } from '../skills/text.ts';
import { parseAgentFile } from './agent-file.ts';
import type { Store, Workspace, WorkspaceInfo } from './store.ts';

export function createEmptyWorkspace(store: Store, name: string): Promise<WorkspaceInfo> {
  const settings = { name, model: DEFAULT_SETTINGS.model, instructions: 'You are a helpful assistant.' };
  return store.create(name, writesOf({ [AGENT_FILE]: stringify(settings) }));
}

/** The name goes into `agent.yaml`, so that an export carries it. A broken file is left to its author. */
export async function renameWorkspace(store: Store, { info, files }: Workspace, name: string): Promise<void> {
  const expect = files.entries.get(AGENT_FILE)?.version ?? null;
  const text = (await readText(files, AGENT_FILE)) ?? '';
  if (parseAgentFile(text).value) {
    await files.commit(
      [{ kind: 'write', path: AGENT_FILE, bytes: encodeText(withName(text, name)), expect }],
      'user',
    );
  }
  await store.rename(info.id, name);
}

/** Changes only the value where it can, which keeps the file's comments and layout as they are. */
function withName(text: string, name: string): string {
  const document = parseDocument(text);
  const old = document.get('name', true);
  if (isScalar(old) && old.range && old.value && !old.type?.startsWith('BLOCK')) {
    const value = /^\p{L}[\p{L}\d ]* [\p{L}\d]+$/u.test(name) ? name : JSON.stringify(name);
    return text.slice(0, old.range[0]) + value + text.slice(old.range[1]);
  }
  document.set('name', name);
  return document.toString({ lineWidth: 0 });
}
