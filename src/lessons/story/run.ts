import { MemoryFiles, writesOf } from '../../agent/memory-files.ts';
import { applySkills } from '../../agent/skills-middleware.ts';
import { Thread } from '../../agent/thread.ts';
import { viewOf, type ThreadView } from '../../analysis/thread-view.ts';
import { DEFAULT_FACTS, setupOf } from '../../models/facts.ts';
import { scriptedModel, type Step } from '../../models/scripted.ts';
import { agentLoader } from '../../runtime/assemble.ts';
import { sendMessage } from '../../runtime/send.ts';
import { SnapshotReader } from '../../runtime/snapshot.ts';
import { playExample } from '../sample/example.ts';
import { SAMPLE_FILES } from '../sample/sample.ts';

const NEW_SKILL = '/skills/meeting-prep/SKILL.md';
const MESSAGE = '/meeting-prep for Ottercrumb';

const STEPS: Step[] = [
  {
    call: [
      ['list_meetings', { customer: 'Ottercrumb' }],
      ['get_account', { customer: 'Ottercrumb' }],
    ],
  },
  {
    say: [
      '**Goal:** agree the renewal on 12 January 2027.',
      '**Risk:** twelve vans idle all winter, and RouteGoblin is calling. Offer Flex billing.',
      '**Ask:** “Which months would you like to pay less for?”',
    ].join('\n\n'),
  },
];

/**
 * Runs the story's two turns on a private copy of the sample. The replies are scripted; the rest is real.
 * With `late`, the second turn's skill is written only after the first turn, and a refresh finds it.
 */
export async function runStory({ late }: { late: boolean }): Promise<ThreadView> {
  const { [NEW_SKILL]: newSkill, ...others } = SAMPLE_FILES;
  const files = await MemoryFiles.from(late ? others : SAMPLE_FILES);
  const reader = new SnapshotReader(files);
  // The clock stands still, so that the figures are the same on every machine.
  const thread = new Thread([], () => 0);
  await playExample(thread, reader);

  const steps = [...STEPS];
  const options = { connect: (id: string) => scriptedModel(setupOf(DEFAULT_FACTS(id)), steps) };
  const loadAgent = agentLoader(reader, () => options);
  if (late) {
    await files.commit(writesOf({ [NEW_SKILL]: newSkill! }));
    await applySkills(thread, await loadAgent(), true);
  }
  await sendMessage(thread, MESSAGE, { loadAgent, signal: new AbortController().signal });
  return viewOf(thread);
}
