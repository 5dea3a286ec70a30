import type { ThreadEvent } from '../../agent/events.ts';
import { compareStrategies, costRatio, type Projection } from '../../analysis/compare/compare.ts';
import { formatTokens } from '../../analysis/format.ts';
import { Scenes } from '../../analysis/playback/scene.ts';
import type { Slide } from '../../analysis/playback/steps.ts';
import { sum } from '../../analysis/tokens.ts';
import { FACTS_DATE } from '../../models/facts.ts';
import { SAMPLE_FILES } from '../sample/sample.ts';
import { BEATS, type Beat } from './beats.ts';
import { runStory } from './run.ts';

/** The same conversation priced for a library of some size. */
export interface Costs {
  skillCount: number;
  /** `quiet` conversations each start with an empty cache; `busy` ones share the start of their prompt. */
  quiet: Projection;
  busy: Projection;
  assumptions: string;
}

export type StorySlide = Slide & { costs?: Costs };

export const CONVERSATIONS = 1000;
const LARGE_LIBRARY = 100;
const STORY_SECONDS = 300;

const COVER = {
  title: 'How can an AI know your business without reading all of it, every time?',
  detail: 'Press play for a five-minute story, or use the arrows to go at your own pace.',
};

const matches = (event: ThreadEvent, until: Beat['until']): boolean =>
  typeof until === 'object' ? event.type === 'tool-end' && event.name === until.tool : event.type === until;

function tell(scenes: Scenes): Omit<Slide, 'seconds'>[] {
  let length = 0;
  return BEATS.map(({ until, ...words }) => {
    const since = length;
    if (until) {
      length = scenes.view.events.findIndex((event, index) => index >= since && matches(event, until)) + 1;
      if (length === 0) throw new Error(`The story's run has no event for “${words.title}”.`);
    }
    // An answer has the audience's attention to itself.
    return { ...words, scene: scenes.at(length, words.focus === 'conversation' ? length : since) };
  });
}

function describeRatio(ratio: number): string {
  const percent = Math.round(Math.abs(ratio - 1) * 100);
  return percent === 0 ? 'the same' : `${percent}% ${ratio > 1 ? 'more' : 'less'}`;
}

/** The verdict follows from the figures, whichever way they fall. */
export function describeCosts({ skillCount, quiet, busy }: Costs): Pick<Slide, 'title' | 'detail'> {
  const ratios = [costRatio(quiet, 'inline'), costRatio(busy, 'inline')] as const;
  const verdict = ratios.every((ratio) => ratio > 1)
    ? 'costs more'
    : ratios.every((ratio) => ratio < 1)
      ? 'costs less'
      : 'can cost more';
  const why =
    verdict === 'costs less'
      ? `The longest prompt is ${formatTokens(quiet.inline.context)} tokens, not ${formatTokens(quiet.eager.context)}.`
      : 'Fetching a skill takes an extra call, and there is little to leave out.';
  return {
    title: `With ${skillCount} skills, loading on demand ${verdict}`,
    detail: `It costs ${describeRatio(ratios[0])} than loading everything on a quiet service, and ${describeRatio(ratios[1])} on a busy one. ${why}`,
  };
}

/** The cover, the run, and two comparisons. Each gets a share of the five minutes by how much it holds. */
export async function loadStory(): Promise<StorySlide[]> {
  const [shown, priced] = await Promise.all([runStory({ late: true }), runStory({ late: false })]);
  const comparison = compareStrategies(priced);
  const comparisons = [comparison.skillCount, LARGE_LIBRARY].map((skillCount) => {
    const added = skillCount - comparison.skillCount;
    const costs: Costs = {
      skillCount,
      quiet: comparison.project(skillCount),
      busy: comparison.project(skillCount, true),
      assumptions: [
        `Estimates, in tokens and at the ${FACTS_DATE} prices of ${priced.state.setup!.model.id}, for the two jobs that you saw.`,
        'On demand, the model fetches both skills itself. Otherwise it is assumed to act alike, and both ways get the discount for repeated text.',
        added > 0 ? `The other ${added} skills are of the same average size, and go unused.` : '',
      ].join(' '),
    };
    return { ...describeCosts(costs), costs };
  });

  const slides = [COVER, ...tell(new Scenes(shown, Object.keys(SAMPLE_FILES))), ...comparisons];
  const weights = slides.map((slide) => (slide.title + slide.detail).length * ('costs' in slide ? 1.6 : 1));
  // Whoever presses play has read the cover.
  weights[0] = weights[0]! / 4;
  return slides.map((slide, index) => ({
    ...slide,
    seconds: (STORY_SECONDS * weights[index]!) / sum(weights),
  }));
}
