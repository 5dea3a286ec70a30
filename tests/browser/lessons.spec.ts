import { audit } from '../support/audit.ts';
import { expect, test } from '../support/fixtures.ts';
import { LibraryPane } from '../support/library.ts';
import type { Playground } from '../support/playground.ts';
import { read, workspaceOf } from '../support/workspaces.ts';

const SLUGS = [
  'three-levels',
  'resources',
  'bound-tools',
  'cache',
  'pinning',
  'refresh',
  'labels-and-roles',
  'scale',
];

async function openLesson(app: Playground, slug: string) {
  const { page } = app;
  await page.goto(page.url().replace(/(#.*)?$/, `#/learn/${slug}`));
  const pane = page.getByRole('region', { name: 'Lesson', exact: true });
  await expect(pane).toContainText(`Lesson ${SLUGS.indexOf(slug) + 1} of 8`);
  await expect(app.button('Solve')).toBeEnabled();
  const steps = pane.getByRole('list', { name: 'Steps' }).getByRole('listitem');
  return {
    pane,
    found: (step: number, text: string | RegExp) =>
      expect(steps.nth(step - 1).getByRole('status')).toContainText(text),
    isAt: (step: number) => expect(steps.nth(step - 1)).toHaveAttribute('aria-current', 'step'),
    ask: () => app.button('Ask this').click(),
    async isComplete() {
      await expect(pane.getByText('Lesson complete')).toBeVisible();
      await expect(pane.getByText("from 'deepagents'")).toBeVisible();
      await expect(page.getByText('Off the script')).toHaveCount(0);
    },
  };
}

async function edit(app: Playground, path: string, from: string, to: string) {
  const library = new LibraryPane(app.page);
  await library.open(path);
  await library.text.fill(String(await library.download()).replace(from, to));
  await library.saved();
}

test('1: the marker is absent until the read', async ({ app }) => {
  const lesson = await openLesson(app, 'three-levels');
  await lesson.ask();
  await lesson.found(1, 'called 4 times');
  await app.field('Search the prompt').fill('FULL_INSTRUCTIONS_ONLY_AFTER_READ');
  await lesson.isAt(2);
  await app
    .pane('Timeline')
    .getByRole('button', { name: /^Call 1/ })
    .click();
  await lesson.found(2, 'Absent');
  await app.button('Next call').click();
  await expect(app.pane('Prompt')).toContainText('No, not at call 2');
  await lesson.isAt(3);
  await app.button('Next call').click();
  await lesson.found(3, /Present from call 3.*listing a source does not read it/);
  await lesson.isComplete();
});

test('2: a reference is read, a script run and an asset used', async ({ app, page }) => {
  const lesson = await openLesson(app, 'resources');
  await lesson.ask();
  await lesson.found(1, /terms\.md was read.*quote\.sh was run.*code stayed out/);
  await app.button('Open quote.txt').click();
  await expect(new LibraryPane(page).text).toContainText(/\$1360 a month.*pigeons/);
  await lesson.found(2, 'only used');
  await app.field('Search the prompt').fill('pigeons');
  await expect(app.pane('Prompt')).toContainText('No call of this thread has it');
  await lesson.isComplete();
});

test('3: a bound tool fails, then works after the read', async ({ app }) => {
  const lesson = await openLesson(app, 'bound-tools');
  await lesson.ask();
  await lesson.found(1, 'Refused as unknown');
  await lesson.ask();
  await lesson.found(2, 'disclosed get_transcript, search_calls');
  await expect(app.pane('Timeline')).toContainText('It worked this time');
  await lesson.isComplete();
});

test('4: a changed tool list loses the cache', async ({ app }) => {
  const lesson = await openLesson(app, 'cache');
  await app.button('Select call 2').click();
  await lesson.found(1, /inline, [1-9]\d+ of its/);
  await edit(app, '/agent.yaml', 'progressive', 'tool-list');
  await lesson.isAt(3);
  await lesson.ask();
  await lesson.found(3, 'changed at call 2, and 0 of its');
  await expect(app.button('2 attempts')).toBeVisible();
  await lesson.isComplete();
});

test('5: a pin saves a call', async ({ app }) => {
  const lesson = await openLesson(app, 'pinning');
  await app.button('New thread').click();
  await app.send('/meeting-prep Prepare me for the Ottercrumb meeting.');
  await lesson.found(1, '2 calls with the pin, and 3 without');
  await app.button('Previous call').click();
  await lesson.found(2, '3 bound tools');
  await lesson.isComplete();
});

test('6: a refresh adds, edits and retires', async ({ app }) => {
  const lesson = await openLesson(app, 'refresh');
  await app.button('Make these changes').click();
  await app.button('New thread').click();
  await lesson.ask();
  await lesson.found(2, 'does not list it');
  await expect(app.pane('Timeline')).toContainText('None of my skills');
  await app.button('Refresh skills').click();
  await lesson.found(3, /1 added, 1 changed, 1 removed.*search_calls/);
  await lesson.ask();
  await lesson.found(4, 'loaded depot-visit');
  await lesson.isComplete();
});

test('7: only the role stops a rep', async ({ app }) => {
  const lesson = await openLesson(app, 'labels-and-roles');
  await lesson.ask();
  await lesson.found(1, 'It went through');
  await app.button('Make this change').click();
  await lesson.ask();
  await lesson.found(3, 'the role kept update_account');
  await expect(app.pane('Timeline')).toContainText('I could not');
  await app.field('Role').selectOption('manager');
  await app.button('New thread').click();
  await app.send('Mark the Ottercrumb deal as won.');
  await expect(app.pane('Timeline')).toContainText('now marked as won');
  await lesson.isComplete();
});

test('8: 300 skills, and drift after a review', async ({ app, page }) => {
  const lesson = await openLesson(app, 'scale');
  await app.button('Make this change').click();
  await lesson.ask();
  await lesson.found(2, /for 300 skills, against .* for 3 skills/);
  await expect(lesson.pane).toContainText('get_transcripts');
  await app.button('Accept the change').click();
  await app.button('Open Tests').click();
  await app.button('Run tests').click();
  await app.button('Start').click();
  await expect(page.getByRole('dialog')).toContainText('2 of 3 passed');
  await page.keyboard.press('Escape');
  await lesson.found(4, /Quotes the last call.*newly fails.*call-transcripts\/SKILL\.md/);
  await lesson.isComplete();
});

test('every lesson solves itself, resets, and is remembered as finished', async ({ app, page }) => {
  test.slow();
  for (const slug of SLUGS) {
    const lesson = await openLesson(app, slug);
    await app.button('Solve').click();
    await lesson.isComplete();
    await app.button('Reset').click();
    await lesson.isAt(1);
  }
  await page.reload();
  await app.button('Learn').click();
  await expect(page.getByRole('link', { name: /^Finished/ })).toHaveCount(8);
  await audit(page, '[role=dialog]');
});

test('an edit takes the run off its script, which says so, and Reset undoes it', async ({ app }) => {
  const lesson = await openLesson(app, 'three-levels');
  await edit(app, '/skills/parcelwing-docs/references/api.md', '120 requests', '7 requests');
  await lesson.ask();
  const timeline = app.pane('Timeline');
  await expect(timeline).toContainText(/Off the script: \S+api\.md is not as the lesson wrote it/);
  await expect(timeline).toContainText('7 requests a minute');
  await expect(timeline).not.toContainText('120 requests');
  await app.button('Reset').click();
  await lesson.ask();
  await expect(timeline).toContainText('120 requests a minute');
});

test('a lesson never touches the user’s workspaces, and leaving returns to them', async ({ app, page }) => {
  const banner = page.getByRole('banner');
  await app.openWorkspace(workspaceOf({ skills: { mine: '' } }));
  await app.field('Message').fill('half a thought');
  const lesson = await openLesson(app, 'refresh');
  await expect(banner).toContainText('Lesson 6 (scratch)');
  await app.button('Solve').click();
  await lesson.isComplete();
  await page.goBack();
  await expect(banner).toContainText('Test workspace');
  await expect(app.field('Message')).toHaveValue('half a thought');
  await expect(app.pane('Library')).toContainText('1 skill loaded');

  await openLesson(app, 'cache');
  await banner.getByRole('button', { name: /Lesson 4/ }).click();
  await expect(page.getByRole('menuitem', { name: /Rename|Delete|Lesson/ })).toHaveCount(0);
  await page.getByRole('menuitem', { name: 'Sales assistant' }).click();
  await expect(lesson.pane).toBeHidden();
  await expect(app.pane('Library')).toContainText('4 skills loaded');
});

test('a link to no lesson offers the list', async ({ app, page, site }) => {
  await page.goto(`${site}#/learn/nothing`);
  await page.getByRole('link', { name: /Pinning/ }).click();
  await expect(app.button('Ask this')).toBeVisible();
});

test('with a key, a lesson calls the live model only when asked to', async ({ app, api }) => {
  await app.connect();
  const lesson = await openLesson(app, 'pinning');
  expect(api.calls).toHaveLength(0);
  await app.button('Use the live model').click();
  api.replies.push({ say: 'A live brief.' });
  await lesson.ask();
  await lesson.found(1, '1 call with the pin');
  await expect(app.pane('Timeline')).toContainText('A live brief.');

  const next = await openLesson(app, 'bound-tools');
  await app.button('Use the live model').click();
  api.replies.push({ call: [read('meeting-prep')] }, { say: 'I would rather not.' });
  await next.ask();
  await expect(next.pane).toContainText('The run went another way');
  await next.isAt(1);
});

test('a lesson passes axe, and works on a phone', async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const lesson = await openLesson(app, 'cache');
  await expect(app.pane('Filmstrip')).toBeHidden();
  await app.button('Select call 2').click();
  await expect(app.pane('Prompt')).toContainText('Call 2 of 4');
  await expect(lesson.pane.getByRole('status')).toContainText('came from the cache');
  await app.button('Back to the lesson').click();
  await expect(app.button('Make this change')).toBeInViewport();
  await audit(page, '[aria-label=Lesson]');
  await app.button('Solve').click();
  await lesson.isComplete();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.setViewportSize({ width: 1440, height: 900 });
  await audit(page, '[aria-label=Lesson]');
});
