import { MemoryFiles } from '../src/agent/memory-files.ts';
import { Thread } from '../src/agent/thread.ts';
import { playExample } from '../src/lessons/sample/example.ts';
import { SAMPLE_FILES } from '../src/lessons/sample/sample.ts';
import { SnapshotReader } from '../src/runtime/snapshot.ts';

// Times and file versions are left blank, so that every build gives the same bytes.
const thread = new Thread([], () => 0);
await playExample(thread, new SnapshotReader(await MemoryFiles.from(SAMPLE_FILES)));

for (const { output } of thread.events.filter((event) => event.type === 'tool-end')) {
  if (output.isError) throw new Error(`The example no longer runs on the sample: ${output.text}`);
  if (output.read) output.read.version = '';
}

export default thread.events;
