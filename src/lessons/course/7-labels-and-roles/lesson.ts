import { AGENT_FILE } from '../../../agent/settings.ts';
import type { LessonPlan } from '../../lesson.ts';
import { eventsOf, hasRun } from '../evidence.ts';
import { edited, filesIn, LIBRARY } from '../library.ts';
import { CUSTOMER, readSkill } from '../scenes.ts';

const MESSAGE = 'Mark the Ottercrumb deal as won.';
const TOOL = 'update_account';
const UPDATE = { tool: TOOL, input: { ...CUSTOMER, stage: 'won' } };
const files = { ...LIBRARY, ...filesIn('7-labels-and-roles') };

export const plan: LessonPlan = {
  files,
  scenes: [
    {
      message: MESSAGE,
      batches: [[readSkill('close-deal')], [{ ...UPDATE, gives: ['Account updated'] }]],
      answer: 'Ottercrumb is now marked as **won**.',
    },
    {
      message: MESSAGE,
      batches: [[readSkill('close-deal')], [{ ...UPDATE, refused: true }]],
      answer: 'I could not. The skill tells me to call `update_account`, but I do not have that tool.',
    },
  ],
  steps: [
    {
      action: { kind: 'send', message: MESSAGE, thread: 'new' },
      check: ({ threads }) =>
        threads.some(
          (view) => hasRun(view, TOOL) && view.calls.every(({ state }) => state.setup?.role === 'rep'),
        )
          ? '**It went through.** The model read the skill, the label brought the tool, and nothing checked who was asking.'
          : undefined,
    },
    {
      action: {
        kind: 'change',
        label: 'Make this change',
        files: edited(files, AGENT_FILE, ['rep: {}', `rep: { deny: [${TOOL}] }`]),
      },
      check({ snapshot, threads }) {
        const isNamed = snapshot.settings.roles.get('rep')?.deny?.includes(TOOL);
        // A label, a glob or an `allow` list does as well, and shows once a thread has worked it out.
        const isDenied = threads.some(({ state }) => state.setup?.denied.includes(TOOL));
        return isNamed || isDenied
          ? `A rep may no longer use \`${TOOL}\`, whatever a skill binds.`
          : undefined;
      },
    },
    {
      action: { kind: 'send', message: MESSAGE, thread: 'again' },
      check({ threads }) {
        const withheld = threads
          .flatMap((view) => eventsOf(view, 'undisclosed'))
          .find(({ denied }) => denied.includes(TOOL));
        return (
          withheld &&
          `**Stopped.** \`${withheld.skill}\` was loaded just as before, but the role kept \`${TOOL}\` from the model.`
        );
      },
    },
  ],
};
