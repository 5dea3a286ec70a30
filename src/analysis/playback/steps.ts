import type { LayerKind } from '../../agent/layers.ts';
import { describeFailure } from '../../agent/failure-in-public.ts';
import { callsOf, isEmpty, textOf, type Reply, type ToolCall } from '../../agent/model.ts';
import { baseName, folderOf, isSkillFile } from '../../skills/paths.ts';
import { plural } from '../../skills/text.ts';
import { captionOf, isShown } from '../captions.ts';
import { formatNames, formatTokens } from '../format.ts';
import { CACHE_BREAKS, type BilledCall } from '../ledger.ts';
import type { Scene, Scenes } from './scene.ts';

/** One stop of a presentation. */
export interface Slide {
  title: string;
  detail: string;
  kind?: LayerKind;
  scene?: Scene;
  /** The column that the caption is about. */
  focus?: 'library' | 'prompt' | 'conversation';
  /** How long it stays at normal speed. */
  seconds: number;
}

/** Slides are made when they are shown, so that a long thread opens at once. */
export interface Deck {
  length: number;
  at(index: number): Slide;
}

const WORDS_PER_SECOND = 3;
const SETTLE_SECONDS = 1.5;
const MOST_SECONDS = 25;

export const secondsToRead = (...texts: string[]): number =>
  Math.min(MOST_SECONDS, SETTLE_SECONDS + texts.join(' ').split(/\s+/).length / WORDS_PER_SECOND);

function describeToolCall({ name, input: { file_path: path } }: ToolCall): string {
  if (name === 'read_file' && typeof path === 'string')
    return `read ${baseName(isSkillFile(path) ? folderOf(path) : path)}`;
  return name === 'execute' ? 'run a command' : `use ${name}`;
}

/** What a reply asks for, to follow “asks to”. */
export function describeRequests(reply: Reply): string {
  const requests = [...new Set(callsOf(reply).map(describeToolCall))];
  return requests.length === 2 ? requests.join(' and ') : formatNames(requests, 2);
}

function describeCall({ number, reply, failure, total, usage, basis, cacheBreak }: BilledCall): Slide {
  if (!reply) return slide(`Call ${number} has no answer`, describeFailure(failure!));
  const requests = describeRequests(reply);
  const outcome = requests ? `asks to ${requests}` : isEmpty(reply) ? 'says nothing' : 'answers';
  const tokens = (count: number): string => (basis === 'predicted' ? 'about ' : '') + formatTokens(count);
  const detail = [
    `At call ${number} it reads the whole prompt: ${tokens(total)} tokens.`,
    usage.cacheRead > 0 && `Of those, ${tokens(usage.cacheRead)} come from the cache, at a lower price.`,
    cacheBreak && cacheBreak.cause !== 'short' && `Cache reuse stops: ${CACHE_BREAKS[cacheBreak.cause]}.`,
  ]
    .filter(Boolean)
    .join(' ');
  const title = `The model ${outcome}`;
  return { title, detail, seconds: secondsToRead(title, detail, textOf(reply)) };
}

function slide(title: string, detail = '', kind?: LayerKind): Slide {
  return { title, detail, kind, seconds: secondsToRead(title, detail) };
}

/** An opening on the library, then a slide for each row of the timeline. */
export function deckOf(scenes: Scenes): Deck {
  const { view } = scenes;
  const { events, states } = view;
  const opening = events.findIndex(({ type }) => type === 'scan');
  // A call shows once, with its outcome.
  const stops = events.flatMap((event, index) => {
    const shows = event.type.startsWith('call-')
      ? event.type !== 'call-start'
      : isShown(event, states[index - 1]);
    return shows ? [index + 1] : [];
  });
  const lengths = [Math.max(0, opening), ...stops];

  function describe(position: number, scene: Scene): Slide {
    if (position === 0) {
      const title = `A library of ${plural(scene.skillCount, 'skill')}`;
      return slide(
        title,
        'The model knows only what is in its prompt, and none of the library is there yet.',
      );
    }
    const index = lengths[position]! - 1;
    const event = events[index]!;
    if (scene.call) return describeCall(scene.call);
    if (event.type === 'message') {
      const message = slide('A message arrives', 'It joins the prompt as it was typed.', 'conversation');
      return { ...message, seconds: secondsToRead(message.title, event.text) };
    }
    const { title, detail, kind } = captionOf(view, index)!;
    const isPlainResult = event.type === 'tool-end' && kind === 'conversation' && !event.output.isError;
    const explained = isPlainResult && !event.output.revisions?.length;
    return slide(title, explained ? 'The app runs the tool, and its result joins the prompt.' : detail, kind);
  }

  return {
    length: lengths.length,
    at(position) {
      const scene = scenes.at(lengths[position]!, lengths[position - 1]);
      return { ...describe(position, scene), scene };
    },
  };
}
