import exampleRun from 'virtual:example-run';
import { writesOf } from '../../agent/memory-files.ts';
import { newThreadInfo, ThreadLog } from '../../runtime/thread-log.ts';
import type { Store } from '../../workspace/store.ts';
import { SAMPLE_FILES, SAMPLE_NAME } from './sample.ts';

/** Stores a new sample workspace with its example thread, and returns its id. */
export async function createSample(store: Store): Promise<string> {
  const workspace = await store.open((await store.create(SAMPLE_NAME, writesOf(SAMPLE_FILES))).id);
  const events = exampleRun.map((event) => ({ ...event, at: Date.now() }));
  await new ThreadLog(workspace.threads, newThreadInfo(), events).save();
  workspace.close();
  return workspace.info.id;
}
