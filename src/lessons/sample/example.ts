import type { Thread } from '../../agent/thread.ts';
import { DEFAULT_FACTS, setupOf } from '../../models/facts.ts';
import { scriptedModel, type Step } from '../../models/scripted.ts';
import { agentLoader } from '../../runtime/assemble.ts';
import { sendMessage } from '../../runtime/send.ts';
import type { SnapshotReader } from '../../runtime/snapshot.ts';

const MESSAGE = 'What did Ottercrumb push back on in our last call?';

const STEPS: Step[] = [
  { call: [['read_file', { file_path: '/skills/call-transcripts/SKILL.md' }]] },
  { call: [['search_calls', { customer: 'Ottercrumb' }]] },
  {
    call: [
      ['get_transcript', { call_id: 'call-41' }],
      ['read_file', { file_path: '/skills/call-transcripts/references/objections.md' }],
    ],
  },
  {
    say: 'Paying for idle vans. Maren said that “twelve stand still from January to April” (07:45). Our notes suggest Flex billing, and Theo promised new terms by 12 January.',
  },
];

/** Plays the first screen's example on the sample's files. The replies are scripted; everything else really runs. */
export async function playExample(thread: Thread, reader: SnapshotReader): Promise<void> {
  const steps = [...STEPS];
  const options = { connect: (id: string) => scriptedModel(setupOf(DEFAULT_FACTS(id)), steps) };
  await sendMessage(thread, MESSAGE, {
    loadAgent: agentLoader(reader, () => options),
    signal: new AbortController().signal,
  });
}
