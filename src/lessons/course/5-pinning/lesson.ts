import { plural } from '../../../skills/text.ts';
import type { LessonPlan } from '../../lesson.ts';
import type { Line } from '../../script.ts';
import { aboutTokens, eventsOf } from '../evidence.ts';
import { LIBRARY, skillPath } from '../library.ts';
import { CUSTOMER, readSkill } from '../scenes.ts';

const SKILL = 'meeting-prep';
const ASKED = 'Prepare me for the Ottercrumb meeting.';
const PINNED = `/${SKILL} ${ASKED}`;

const LOOK_UP: Line[] = [
  { tool: 'list_meetings', input: CUSTOMER, gives: ['2027-01-12', 'Renewal', 'Maren', 'Pax'] },
  {
    tool: 'get_account',
    input: CUSTOMER,
    gives: ['$16,320', '2027-02-01', 'idle vans in winter', 'RouteGoblin'],
  },
];
const answer = `**Goal.** Agree the renewal with Maren and Pax on 12 January 2027.

**Where things stand.** $16,320 a year, renewing on 1 February 2027.

**Risks.** They pay for idle vans in winter, and RouteGoblin has approached them.`;

export const plan: LessonPlan = {
  files: LIBRARY,
  scenes: [
    { message: ASKED, batches: [[readSkill(SKILL)], LOOK_UP], answer },
    { message: PINNED, pinned: SKILL, batches: [LOOK_UP], answer },
  ],
  opening: ASKED,
  steps: [
    {
      action: { kind: 'send', message: PINNED, thread: 'again' },
      check({ threads: [unpinned, ...later] }) {
        const view = later.find((thread) => eventsOf(thread, 'pin').some(({ name }) => name === SKILL));
        if (!unpinned || !view?.calls.at(-1)?.reply) return undefined;
        return `**${plural(view.calls.length, 'call')}** with the pin, and **${unpinned.calls.length}** without it.`;
      },
    },
    {
      action: { kind: 'inspect', label: 'Select call 1', call: () => 1 },
      check({ call, threads }) {
        const isSettled = threads.some(({ calls }) => calls[0]?.prompt === call?.prompt);
        if (!call || !isSettled || call.state.active.get(skillPath(SKILL))?.cause !== 'pin') return undefined;
        const tools = plural(call.state.disclosed.size, 'bound tool');
        return `Before the model has said a word, it has ${aboutTokens(call.sizes.instructions)} of instructions and ${tools}. The app put them there.`;
      },
    },
  ],
};
