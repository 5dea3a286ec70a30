import type { ThreadView } from '../../../analysis/thread-view.ts';
import { plural } from '../../../skills/text.ts';
import type { Evidence, LessonPlan } from '../../lesson.ts';
import { aboutTokens, eventsOf, hasRead, promptHolds } from '../evidence.ts';
import { LIBRARY, skillPath } from '../library.ts';
import { read, readSkill } from '../scenes.ts';

const MARKER = 'FULL_INSTRUCTIONS_ONLY_AFTER_READ';
const MESSAGE = 'What is the rate limit of the API?';
/** Nobody should have to type the whole marker. */
const ENOUGH_CHARS = 6;

const firstWithMarker = ({ calls }: ThreadView): number =>
  calls.find((call) => promptHolds(call, MARKER))?.number ?? 0;

/** The thread of the selected call, provided that it holds the marker and the learner is searching for it. */
function searchedThread({ threads, call, search }: Evidence): ThreadView | undefined {
  const typed = search.trim().toUpperCase();
  if (typed.length < ENOUGH_CHARS || !MARKER.includes(typed)) return undefined;
  return threads.find(
    (view) => view.calls.some(({ prompt }) => prompt === call?.prompt) && firstWithMarker(view) > 0,
  );
}

export const plan: LessonPlan = {
  files: LIBRARY,
  scenes: [
    {
      message: MESSAGE,
      batches: [
        [{ tool: 'ls', input: { path: '/skills/' } }],
        [readSkill('parcelwing-docs')],
        [read('/skills/parcelwing-docs/references/api.md')],
      ],
      answer: '**120 requests a minute** on Swift, and **600** on Albatross. That is from the API page.',
    },
  ],
  steps: [
    {
      action: { kind: 'send', message: MESSAGE, thread: 'new' },
      check({ threads }) {
        const view = threads.find((thread) => hasRead(thread, skillPath('parcelwing-docs')));
        return (
          view && `The model was called ${plural(view.calls.length, 'time')}, each time with a longer prompt.`
        );
      },
    },
    {
      action: { kind: 'inspect', label: 'Search call 1', call: () => 1, search: MARKER },
      check(evidence) {
        const { call } = evidence;
        if (!searchedThread(evidence) || call?.number !== 1 || promptHolds(call, MARKER)) return undefined;
        const skills = plural(call.state.catalog.size, 'skill');
        return `**Absent.** Call 1 has only the catalog: ${skills} in ${aboutTokens(call.sizes.catalog)}.`;
      },
    },
    {
      action: { kind: 'inspect', label: 'Go to that call', call: firstWithMarker, search: MARKER },
      check(evidence) {
        const view = searchedThread(evidence);
        const { call } = evidence;
        if (!view || call?.number !== firstWithMarker(view) || call.number === 1) return undefined;
        const before = view.calls[call.number - 2]!;
        const listed = eventsOf({ ...view, events: view.events.slice(0, before.event) }, 'tool-end').some(
          ({ name }) => name === 'ls',
        );
        const aside = ` Call ${before.number} came after \`ls\` and still lacks it: listing a source does not read it.`;
        return `**Present from call ${call.number}**, straight after the read.${listed ? aside : ''}`;
      },
    },
  ],
};
