import { fromBase64 } from '@exodus/bytes/base64.js';
import type { ThreadEvent } from '../../agent/events.ts';
import type { ReadRange } from '../../agent/tool.ts';
import { decodeText } from '../../skills/text.ts';
import { createWorkspace, type ImportOptions } from '../import/apply.ts';
import { checkPath, type IncomingFile } from '../import/incoming.ts';
import { threadTitle, type Store, type WorkspaceInfo } from '../store.ts';
import { damaged, readReplay } from './read-replay.ts';
import type { Replay } from './replay.ts';
import { checkReplaySize } from './write-replay.ts';

/** A version names bytes in the sender's storage. Here it could name other bytes, so it is made to name none. */
const FOREIGN = 'shared:';

function withForeignVersions(event: ThreadEvent): ThreadEvent {
  const foreign = (read: ReadRange): ReadRange => ({ ...read, version: FOREIGN + read.version });
  if (event.type === 'pin') return { ...event, read: foreign(event.read) };
  if (event.type !== 'tool-end') return event;
  const { read, revisions } = event.output;
  const output = {
    ...event.output,
    ...(read && { read: foreign(read) }),
    ...(revisions && { revisions: revisions.map(({ path }) => ({ path, after: FOREIGN })) }),
  };
  return { ...event, output };
}

function incomingFile({ path, base64 }: Replay['files'][number]): IncomingFile {
  checkPath(path);
  const read = (): Promise<Uint8Array> =>
    new Promise<Uint8Array>((resolve) => resolve(fromBase64(base64))).catch(() => {
      throw damaged(`${path} cannot be read.`);
    });
  return { path, size: base64.length * 0.75, read };
}

/** Makes a new workspace that holds a replay's files and thread, or nothing at all. It runs none of it. */
export async function restoreReplay(
  store: Store,
  file: Blob,
  options?: ImportOptions,
): Promise<WorkspaceInfo> {
  checkReplaySize(file.size);
  const { name, events, files } = readReplay(decodeText(new Uint8Array(await file.arrayBuffer())));
  const info = await createWorkspace(store, { name, files: files.map(incomingFile) }, options);
  const title = threadTitle(events.find((event) => event.type === 'message')!.text);
  const thread = { id: crypto.randomUUID(), title, created: events[0]!.at, updated: Date.now() };
  try {
    const workspace = await store.open(info.id);
    await workspace.threads
      .append(thread, 0, events.map(withForeignVersions))
      .finally(() => workspace.close());
  } catch (error) {
    await store.delete(info.id);
    throw error;
  }
  return info;
}
