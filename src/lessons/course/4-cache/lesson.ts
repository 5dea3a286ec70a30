import { AGENT_FILE } from '../../../agent/settings.ts';
import { formatTokens } from '../../../analysis/format.ts';
import type { BilledCall } from '../../../analysis/ledger.ts';
import type { LessonPlan } from '../../lesson.ts';
import { aboutCost, aboutTokens } from '../evidence.ts';
import { edited, LIBRARY } from '../library.ts';
import { PUSHBACK } from '../scenes.ts';

const cachedPart = ({ usage, total }: BilledCall): string =>
  `**${formatTokens(usage.cacheRead)}** of its ${aboutTokens(total)} came from the cache`;

const lostCache = ({ cacheBreak }: BilledCall): boolean => cacheBreak?.cause === 'tools';

export const plan: LessonPlan = {
  files: LIBRARY,
  scenes: [PUSHBACK],
  opening: PUSHBACK.message,
  steps: [
    {
      action: { kind: 'inspect', label: 'Select call 2', call: () => 2 },
      check: ({ call, threads }) =>
        call?.prompt === threads[0]?.calls[1]?.prompt && call
          ? `With the tools inline, ${cachedPart(call)}.`
          : undefined,
    },
    {
      action: {
        kind: 'change',
        label: 'Make this change',
        files: edited(LIBRARY, AGENT_FILE, ['disclosure: progressive', 'disclosure: tool-list']),
      },
      check: ({ snapshot }) =>
        snapshot.settings.disclosure === 'tool-list' ? 'Disclosed tools now join the tool list.' : undefined,
    },
    {
      action: { kind: 'send', message: PUSHBACK.message, thread: 'again' },
      check({ threads: [inline, ...later] }) {
        const view = later.find(({ calls }) => calls.some(lostCache));
        const call = view?.calls.find(lostCache);
        if (!inline || !view || !call) return undefined;
        return `The tool list changed at call ${call.number}, and ${cachedPart(call)}. The thread cost **${aboutCost(view)}**, against **${aboutCost(inline)}** inline.`;
      },
    },
  ],
};
