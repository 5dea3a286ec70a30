import { formatNames } from '../../../analysis/format.ts';
import { CACHE_BREAKS } from '../../../analysis/ledger.ts';
import { turnsOf } from '../../../analysis/turns.ts';
import { diffCatalog, type CatalogDiff } from '../../../skills/catalog-diff.ts';
import type { LessonPlan } from '../../lesson.ts';
import { eventsOf } from '../evidence.ts';
import { edited, filesIn, LIBRARY, skillPath } from '../library.ts';
import { PUSHBACK, readSkill } from '../scenes.ts';

const NEW_SKILL = 'depot-visit';
const MESSAGE = 'What should I bring to a depot visit?';
const RETIRED = Object.keys(LIBRARY).filter((path) => path.startsWith('/skills/call-transcripts/'));

const hasAllThree = ({ added, changed, removed }: CatalogDiff): boolean =>
  [added, changed, removed].every(({ length }) => length > 0);

export const plan: LessonPlan = {
  files: LIBRARY,
  scenes: [
    PUSHBACK,
    {
      message: MESSAGE,
      batches: [[readSkill(NEW_SKILL)]],
      answer:
        'Safety boots, a high-visibility vest and a phone with the driver app. Arrive before half past five.',
    },
    { message: MESSAGE, unlisted: NEW_SKILL, batches: [], answer: 'None of my skills covers depot visits.' },
  ],
  opening: PUSHBACK.message,
  steps: [
    {
      action: {
        kind: 'change',
        label: 'Make these changes',
        files: {
          ...filesIn('6-refresh'),
          ...edited(LIBRARY, skillPath('meeting-prep'), ['demo or renewal', 'demo, renewal or review']),
          ...Object.fromEntries(RETIRED.map((path) => [path, null])),
        },
      },
      check: ({ threads: [view], snapshot }) =>
        view?.calls[0] && hasAllThree(diffCatalog(view.calls[0].state.catalog, snapshot.scan.skills))
          ? 'The files have changed. The thread’s catalog has not.'
          : undefined,
    },
    {
      action: { kind: 'send', message: MESSAGE, thread: 'same' },
      check({ threads: [view], snapshot }) {
        const asked = view && turnsOf(view.events).length > 1 ? view.calls.at(-1) : undefined;
        const [unseen] = asked ? diffCatalog(asked.state.catalog, snapshot.scan.skills).added : [];
        return (
          unseen && `\`${unseen.name}\` exists, but the catalog at call ${asked!.number} does not list it.`
        );
      },
    },
    {
      action: { kind: 'refresh' },
      check({ threads: [view] }) {
        const scan =
          view &&
          eventsOf(view, 'scan').find(({ reason, diff }) => reason === 'refresh' && diff.added.length > 0);
        if (!view || !scan) return undefined;
        const { added, changed, removed } = scan.diff;
        const withdrawn = eventsOf(view, 'withdraw').flatMap(({ tools }) =>
          tools.map((name) => `\`${name}\``),
        );
        const tools =
          withdrawn.length > 0 ? ` The retired skill took its tools with it: ${formatNames(withdrawn)}.` : '';
        return `${added.length} added, ${changed.length} changed, ${removed.length} removed.${tools}`;
      },
    },
    {
      action: { kind: 'send', message: MESSAGE, thread: 'same' },
      check({ threads: [view] }) {
        if (!view) return undefined;
        const refreshes = eventsOf(view, 'scan').filter(({ reason }) => reason === 'refresh');
        const skill = refreshes
          .flatMap(({ diff }) => diff.added)
          .find(({ path }) => view.state.active.has(path));
        const broken = view.calls.find(({ cacheBreak }) => cacheBreak?.cause === 'catalog');
        const price = broken
          ? ` The price was a cache miss at call ${broken.number}: ${CACHE_BREAKS.catalog}.`
          : '';
        return skill && `This time the model loaded \`${skill.name}\`.${price}`;
      },
    },
  ],
};
