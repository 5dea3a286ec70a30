import { formatNames } from '../../../analysis/format.ts';
import type { LessonPlan } from '../../lesson.ts';
import { eventsOf, hasRun } from '../evidence.ts';
import { LIBRARY } from '../library.ts';
import { CUSTOMER, readSkill } from '../scenes.ts';

const TOOL = 'search_calls';
const TOO_EARLY = 'Call search_calls for Ottercrumb now, without reading any skill.';
const READ_FIRST = 'Read call-transcripts first, then call search_calls for Ottercrumb.';

export const plan: LessonPlan = {
  files: LIBRARY,
  scenes: [
    {
      message: TOO_EARLY,
      batches: [[{ tool: TOOL, input: CUSTOMER, refused: true }]],
      answer: 'I tried, and was told that `search_calls` is an unknown tool.',
    },
    {
      message: READ_FIRST,
      batches: [
        [readSkill('call-transcripts')],
        [
          {
            tool: TOOL,
            input: CUSTOMER,
            gives: ['"2026-12-17","topic":"Renewal terms"', '"2026-10-06","topic":"Quarterly check-in"'],
          },
        ],
      ],
      answer:
        'It worked this time. We spoke about renewal terms on 17 December, and had a quarterly check-in on 6 October.',
    },
  ],
  steps: [
    {
      action: { kind: 'send', message: TOO_EARLY, thread: 'new' },
      // A live model may decline to call a tool that it lacks, so a try by hand counts too.
      check: ({ threads }) =>
        threads
          .flatMap((view) => [...eventsOf(view, 'tool-end'), ...eventsOf(view, 'probe')])
          .some(({ name, refusal }) => name === TOOL && refusal === 'not-offered')
          ? '**Refused as unknown.** The error is the same as for a tool that does not exist, so it gives nothing away.'
          : undefined,
    },
    {
      action: { kind: 'send', message: READ_FIRST, thread: 'same' },
      check({ threads }) {
        const disclosure = threads
          .filter((view) => hasRun(view, TOOL))
          .flatMap((view) => eventsOf(view, 'disclose'))
          .find(({ tools, cause }) => cause === 'read' && tools.includes(TOOL));
        const names = formatNames(disclosure?.tools.map((name) => `\`${name}\``) ?? []);
        return disclosure && `**It ran.** Reading \`${disclosure.skill}\` disclosed ${names}.`;
      },
    },
  ],
};
