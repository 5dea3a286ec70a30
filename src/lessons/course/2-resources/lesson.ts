import { layersOf } from '../../../agent/layers.ts';
import type { ThreadView } from '../../../analysis/thread-view.ts';
import { tokensIn } from '../../../analysis/tokens.ts';
import { plural } from '../../../skills/text.ts';
import type { LessonPlan } from '../../lesson.ts';
import { aboutTokens, eventsOf, hasRead } from '../evidence.ts';
import { filesIn, LIBRARY } from '../library.ts';
import { read, readSkill } from '../scenes.ts';

const MESSAGE = 'Write a quote for Ottercrumb, with 40 vans.';
const FOLDER = '/skills/delivery-quote';
const REFERENCE = `${FOLDER}/references/terms.md`;
const SCRIPT = `${FOLDER}/scripts/quote.sh`;
const ASSET = `${FOLDER}/assets/letter.txt`;
const LETTER = '/scratch/quote.txt';

const usedFile = (view: ThreadView, path: string): { size: number } | undefined =>
  eventsOf(view, 'tool-end')
    .flatMap(({ output }) => output.used ?? [])
    .find((file) => file.path === path);

export const plan: LessonPlan = {
  files: { ...LIBRARY, ...filesIn('2-resources') },
  scenes: [
    {
      message: MESSAGE,
      batches: [
        [readSkill('delivery-quote')],
        [read(REFERENCE)],
        [
          {
            tool: 'execute',
            input: { command: `cd ${FOLDER} && bash scripts/quote.sh Ottercrumb 40` },
            gives: ['40 vans: $1360 a month', LETTER],
          },
        ],
      ],
      answer: `**$1,360 a month** for 40 vans on Swift. The quote holds for 30 days, and the letter is in \`${LETTER}\`.`,
    },
  ],
  steps: [
    {
      action: { kind: 'send', message: MESSAGE, thread: 'new' },
      check({ threads }) {
        const view = threads.find((thread) => hasRead(thread, REFERENCE) && usedFile(thread, SCRIPT));
        if (!view) return undefined;
        const layers = layersOf(view.calls.at(-1)!.prompt).filter(({ kind }) => kind === 'resource');
        const reference = aboutTokens(tokensIn(layers.filter(({ path }) => path === REFERENCE)));
        const output = aboutTokens(tokensIn(layers.filter(({ path }) => !path)));
        const code = hasRead(view, SCRIPT) ? 'This model read its code too.' : 'Its code stayed out.';
        return `\`terms.md\` was **read**, and takes ${reference} of the prompt. \`quote.sh\` was **run**, and its output takes ${output}. ${code}`;
      },
    },
    {
      action: { kind: 'open', path: LETTER },
      check({ threads, openFile }) {
        const view = threads.find(
          (thread) => usedFile(thread, ASSET) && !hasRead(thread, ASSET) && !hasRead(thread, LETTER),
        );
        if (!view || openFile !== LETTER) return undefined;
        const size = plural(usedFile(view, ASSET)!.size, 'byte');
        return `\`letter.txt\` was only **used**. The script opened its ${size}, and the model never read them. It knows nothing of the pigeons.`;
      },
    },
  ],
};
