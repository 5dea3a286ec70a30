import { AGENT_FILE } from '../../../agent/settings.ts';
import { catalogTokens } from '../../../analysis/catalog-size.ts';
import { formatNames } from '../../../analysis/format.ts';
import type { ThreadView } from '../../../analysis/thread-view.ts';
import { faultsOf } from '../../../evals/results.ts';
import { plural } from '../../../skills/text.ts';
import type { LessonPlan } from '../../lesson.ts';
import { aboutTokens } from '../evidence.ts';
import { edited, filesIn, LIBRARY, skillPath } from '../library.ts';
import { PUSHBACK } from '../scenes.ts';
import template from './company-skill.md?raw';
import { companySkills } from './company.ts';

const MANY = 100;
const REVIEWED = skillPath('call-transcripts');

function catalogOf({ calls }: ThreadView): string {
  const { sizes, state } = calls.at(-1)!;
  return `**${aboutTokens(sizes.catalog)}** for ${plural(state.catalog.size, 'skill')}`;
}

export const plan: LessonPlan = {
  files: { ...LIBRARY, ...filesIn('8-scale'), ...companySkills(template) },
  scenes: [PUSHBACK],
  opening: PUSHBACK.message,
  steps: [
    {
      action: {
        kind: 'change',
        label: 'Make this change',
        files: edited(LIBRARY, AGENT_FILE, ['[/skills/]', '[/company/, /skills/]']),
      },
      check: ({ snapshot: { scan } }) =>
        scan.skills.length > MANY
          ? `The sources now hold ${plural(scan.skills.length, 'skill')}.`
          : undefined,
    },
    {
      action: { kind: 'send', message: PUSHBACK.message, thread: 'again' },
      check({ threads }) {
        const few = threads.find(({ calls }) => calls.at(-1)!.state.catalog.size <= MANY);
        const many = threads.find(({ calls }) => calls.at(-1)!.state.catalog.size > MANY);
        if (!many) return undefined;
        const whole = aboutTokens(catalogTokens([...many.state.catalog.values()], true));
        return `The catalog takes ${catalogOf(many)}${few ? `, against ${catalogOf(few)}` : ''}. With all their instructions, it would take ${whole}.`;
      },
    },
    {
      action: {
        kind: 'change',
        label: 'Accept the change',
        files: edited(
          LIBRARY,
          REVIEWED,
          ['search_calls get_transcript', 'search_calls get_transcripts'],
          ['# Call transcripts', '# Sales call transcripts'],
          ['really said', 'actually said'],
        ),
      },
      check: ({ snapshot: { scan } }) =>
        scan.skills.find(({ path }) => path === REVIEWED)?.includeTools.includes('get_transcript')
          ? undefined
          : 'Accepted. Did you spot anything?',
    },
    {
      action: { kind: 'test' },
      check({ drift }) {
        const [failing] = drift?.newlyFailing ?? [];
        if (!drift || !failing) return undefined;
        const files = formatNames(drift.files.map(({ path }) => `\`${path}\``));
        return `**“${failing.test.title}” newly fails.** ${faultsOf(failing)[0]} Changed since the run before: ${files}.`;
      },
    },
  ],
};
