import { formatTokens } from '../../analysis/format.ts';
import { heldBack } from '../../analysis/held-back.ts';
import { sum } from '../../analysis/tokens.ts';
import { plural } from '../../skills/text.ts';
import { app } from '../state/app.svelte.ts';
import type { PaneName } from '../state/selection.svelte.ts';

export interface Card {
  title: string;
  text: string;
  spotlight: PaneName | 'filmstrip';
  /** Missing when the open thread has nothing to show for it. */
  action?: { label: string; run: () => unknown };
}

const QUESTION = { skill: 'call-transcripts', message: 'What did Inkwhistle say in our last call?' };

function showCall(number: number): void {
  app.selection.selectCall(number);
  app.selection.pane = 'prompt';
}

function descriptions(): Card {
  const [first] = app.session.view.calls;
  const size = first?.sizes.catalog
    ? `: about ${formatTokens(first.sizes.catalog)} tokens for ${plural(first.state.catalog.size, 'skill')}`
    : '';
  return {
    title: 'A skill is a folder of know-how for an AI agent',
    text: `The Library holds the skills. At first, the model sees only the name and description of each${size}.`,
    spotlight: 'library',
    action: first && { label: 'See its first prompt', run: () => showCall(1) },
  };
}

function question(): Card {
  const { session, workspace } = app;
  const hasSkill = workspace.snapshot.entries.has(`/skills/${QUESTION.skill}/SKILL.md`);
  function ask(): Promise<boolean> {
    session.startThread();
    return session.send(QUESTION.message);
  }
  return {
    title: 'You ask, and the model picks a skill',
    text: `The Timeline shows each step it takes, and why.${session.choices.isLive ? '' : ' With no API key, a keyword matcher stands in for the model.'}`,
    spotlight: 'timeline',
    action: hasSkill ? { label: 'Ask about a sales call', run: ask } : undefined,
  };
}

function instructions(): Card {
  const call = app.session.view.calls.find(({ sizes }) => sizes.instructions > 0);
  return {
    title: 'Only then do its instructions load',
    text: 'The Prompt pane is all that the model saw. Filled icons are in the prompt; outlined ones are held back, and cost nothing.',
    spotlight: 'prompt',
    action: call && { label: 'See them arrive', run: () => showCall(call.number) },
  };
}

function tools(): Card {
  const { session } = app;
  const call = session.view.calls.at(-1);
  const tool =
    call && !session.running ? heldBack(call.state).find(({ kind }) => kind === 'tool') : undefined;
  return {
    title: 'Reading a skill unlocks its tools',
    text: 'Until then the model is not told of them, and a call to one is refused, even with the right name.',
    spotlight: 'timeline',
    action: tool && { label: 'Try a locked tool', run: () => session.probe(call!.number, tool.name) },
  };
}

function cache(): Card {
  const { calls } = app.session.view;
  const share = sum(calls.map(({ usage }) => usage.cacheRead)) / sum(calls.map(({ total }) => total));
  const here = share > 0 ? `: ${Math.round(share * 100)}% of this thread’s input` : '';
  return {
    title: 'What stays the same is nearly free',
    text: `Each bar is one call’s prompt. The striped part beside it came from the cache, at a fraction of the price${here}.`,
    spotlight: 'filmstrip',
    action: { label: 'Go on to the lessons', run: () => (app.dialog = { kind: 'learn' }) },
  };
}

/** Each card is worked out from the open thread, so that its figures are real. */
export const CARDS: readonly (() => Card)[] = [descriptions, question, instructions, tools, cache];
