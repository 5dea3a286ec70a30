import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { layersOf } from '../../src/agent/layers.ts';
import { isShown } from '../../src/analysis/captions.ts';
import { GrowingPrompt } from '../../src/analysis/playback/growing-prompt.ts';
import { Scenes } from '../../src/analysis/playback/scene.ts';
import { deckOf } from '../../src/analysis/playback/steps.ts';
import { viewOf } from '../../src/analysis/thread-view.ts';
import { sum } from '../../src/analysis/tokens.ts';
import { describeCosts, loadStory } from '../../src/lessons/story/story.ts';
import { harness } from '../support/harness.ts';
import { playTurns, randomThread } from '../support/random-threads.ts';
import { read, workspaceOf } from '../support/workspaces.ts';

function slidesOf(run) {
  const deck = deckOf(new Scenes(viewOf(run.thread), [...run.files.entries.keys()]));
  return Array.from({ length: deck.length }, (_, index) => deck.at(index));
}

const partsOf = ({ scene }, keep) =>
  scene.cards.flatMap(({ name, parts }) => parts.filter(keep).map(({ label }) => `${name} ${label}`));
const arrivals = (slide) => partsOf(slide, ({ arrivesIn }) => arrivesIn);

describe('playback', () => {
  test('each part travels at the step that loads it, and at no other', async () => {
    const run = await harness(
      workspaceOf({
        agent: { roles: { rep: { deny: ['erase'] } }, role: 'rep' },
        skills: { alpha: 'search erase', beta: '' },
        tools: ['search', 'erase'],
        files: { '/skills/alpha/notes.md': 'Notes', '/skills/beta/unread.md': 'Unread' },
      }),
    );
    await run.send(
      'Go',
      { call: [read('alpha')] },
      { call: [['read_file', { file_path: '/skills/alpha/notes.md' }]] },
      { say: 'Done.' },
    );
    const slides = slidesOf(run);
    expect(slides.map((slide) => [slide.title, ...arrivals(slide)])).toEqual([
      ['A library of 2 skills'],
      ['Scan found 2 skills', 'alpha description', 'beta description'],
      ['A message arrives'],
      ['The model asks to read alpha'],
      ['Read alpha', 'alpha instructions'],
      ['1 tool disclosed because alpha was read', 'alpha search'],
      ['1 tool of alpha held back'],
      ['The model asks to read notes.md'],
      ['Read notes.md', 'alpha notes.md'],
      ['The model answers'],
    ]);
    expect(partsOf(slides[0], ({ status }) => status === 'loaded')).toEqual([]);
    expect(partsOf(slides.at(-1), ({ status }) => status !== 'loaded')).toEqual([
      'alpha erase',
      'beta instructions',
      'beta unread.md',
    ]);
  });

  test('in a large library and a long thread, the skill in use is in view and the prompt stays short', async () => {
    const names = Array.from({ length: 40 }, (_, index) => `skill-${index}`);
    const run = await harness(workspaceOf({ skills: Object.fromEntries(names.map((name) => [name, ''])) }));
    const used = names.slice(-11);
    await run.send('Go', ...used.map((name) => ({ call: [read(name)] })), { say: 'Done.' });
    const slides = slidesOf(run);
    expect(slides.slice(2).flatMap(arrivals)).toEqual(used.map((name) => `${name} instructions`));
    for (const { scene } of slides) {
      expect(scene.cards).toHaveLength(4);
      expect(scene.blocks.filter(({ title }) => title).length).toBeLessThanOrEqual(9);
    }
  });

  test('under every strategy, the prompt grows into exactly what each call was sent', async () => {
    const disclosure = fc.constantFrom('progressive', 'tool-list', 'eager');
    const refresh = fc.constantFrom('replace', 'append');
    await fc.assert(
      fc.asyncProperty(randomThread, fc.record({ disclosure, refresh }), async (thread, agent) => {
        const run = await harness(thread.contents(agent));
        await playTurns(run, thread.turns);
        const view = viewOf(run.thread);
        const prompt = new GrowingPrompt(view);
        const textsOf = (layers) => layers.filter(({ slot }) => slot !== 'removal').map(({ text }) => text);
        for (const call of view.calls)
          expect(textsOf(prompt.layersAt(call.event))).toEqual(textsOf(layersOf(call.prompt)));

        const slides = slidesOf(run);
        const rows = view.events.filter((event, index) => isShown(event, view.states[index - 1]));
        expect(slides).toHaveLength(1 + rows.length);
        for (const { scene } of slides) {
          expect(sum(scene.blocks.map(({ tokens }) => tokens))).toBe(scene.total);
          expect(new Set(scene.blocks.map(({ key }) => key)).size).toBe(scene.blocks.length);
        }
      }),
      { seed: 7, numRuns: 40 },
    );
  });
});

describe('the story', async () => {
  const slides = await loadStory();
  const titled = (words) => slides.find(({ title }) => title.includes(words));

  test('its words agree with its run', () => {
    expect(titled('writes down').scene.skillCount).toBe(3);
    expect(arrivals(titled('instructions arrive'))).toEqual(['call-transcripts instructions']);
    expect(arrivals(titled('tools along'))).toHaveLength(2);
    expect(arrivals(titled('Reference pages'))).toEqual(['call-transcripts objections.md']);
    expect(titled('is cheap').scene.calls.map(({ usage }) => usage.cacheRead > 0)).toEqual([
      false,
      true,
      true,
      true,
    ]);
    expect(arrivals(titled('fourth skill'))).toEqual(['meeting-prep description']);
    expect(arrivals(titled('pick the skill yourself'))).toEqual(['meeting-prep instructions']);
    expect(partsOf(titled('Permissions'), ({ status }) => status === 'locked')).toEqual([
      'meeting-prep update_account',
    ]);

    const end = titled('two skills out of four');
    expect(end.scene.skillCount).toBe(4);
    expect(partsOf(end, ({ kind, status }) => kind === 'instructions' && status === 'loaded')).toHaveLength(
      2,
    );
    expect(end.scene.blocks.flatMap(({ layers }) => layers).filter(({ output }) => output?.isError)).toEqual(
      [],
    );
  });

  test('it lasts five minutes, and ends on a loss at 4 skills and a saving at 100', () => {
    expect(sum(slides.map(({ seconds }) => seconds))).toBeCloseTo(300);
    expect(slides.slice(-2).map(({ title }) => title)).toEqual([
      expect.stringMatching(/^With 4 skills, loading on demand (costs|can cost) more$/),
      'With 100 skills, loading on demand costs less',
    ]);
  });

  test('the verdict follows the figures', () => {
    const projection = (inline) => ({ eager: { cost: 1, context: 9 }, inline: { cost: inline, context: 5 } });
    expect(describeCosts({ skillCount: 7, quiet: projection(0.8), busy: projection(1.5) })).toEqual({
      title: 'With 7 skills, loading on demand can cost more',
      detail: expect.stringMatching(/20% less .* quiet .* 50% more on a busy/),
    });
  });
});
