import type { Page } from '@playwright/test';
import { audit } from '../support/audit.ts';
import { expect, test } from '../support/fixtures.ts';
import { workspaceOf } from '../support/workspaces.ts';

const stageOf = (page: Page) => page.getByRole('dialog', { name: 'Presentation' });
const captionOf = (page: Page) => stageOf(page).getByRole('status').getByRole('heading');

async function present({ page, button }, item: RegExp) {
  await button('Present').click();
  await page.getByRole('menuitem', { name: item }).click();
  await expect(captionOf(page)).toBeVisible();
}

async function press(page: Page, key: string, times = 1) {
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

test('a thread is stepped through, scrubbed and closed on the keyboard', async ({ app, page }) => {
  await expect(app.pane('Timeline').getByText('scripted reply', { exact: true })).toBeVisible();
  await present(app, /This thread/);
  const part = (name: string) => stageOf(page).getByTitle(name).first();
  await expect(captionOf(page)).toHaveText('A library of 4 skills');
  await press(page, 'ArrowRight', 3);
  await expect(captionOf(page)).toHaveText('The model asks to read call-transcripts');
  await expect(part('search_calls: held back')).toBeVisible();
  await press(page, 'PageDown', 2);
  await expect(captionOf(page)).toHaveText(/2 tools disclosed/);
  await expect(part('search_calls: in the prompt')).toBeVisible();
  await audit(page, 'dialog');

  await press(page, 'End');
  await expect(stageOf(page).getByText(/Flex billing, and Theo/)).toBeVisible();
  await audit(page, 'dialog');
  await page.getByRole('slider', { name: 'Step' }).fill('2');
  await expect(captionOf(page)).toHaveText('A message arrives');
  await expect(stageOf(page).getByText(/Flex billing, and Theo/)).toBeHidden();

  await press(page, 'f');
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  await press(page, 'f');
  await expect.poll(() => page.evaluate(() => document.fullscreenElement)).toBeNull();
  await press(page, 'Escape');
  await expect(stageOf(page)).toBeHidden();
  await app.send('Hello');
});

test('it plays at the chosen speed, pauses, and stops at the end', async ({ app, page, site }) => {
  await page.clock.install();
  await page.goto(`${site}#/story`);
  await expect(captionOf(page)).toBeVisible();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const step = page.getByRole('slider', { name: 'Step' });
  const runFor = async (seconds: number) => {
    for (let passed = 0; passed < seconds; passed++) await page.clock.runFor(1000);
  };

  await press(page, 'Space');
  await runFor(30);
  await press(page, 'Space');
  const reached = await step.inputValue();
  expect(Number(reached)).toBeGreaterThan(0);
  await runFor(30);
  await expect(step).toHaveValue(reached);

  await press(page, '+', 5);
  await expect(app.button('Speed 4×')).toBeVisible();
  await press(page, 'Space');
  await runFor(90);
  await expect(captionOf(page)).toHaveText(/With 100 skills/);
  await expect(app.button('Play')).toBeVisible();
});

for (const [reducedMotion, travellers] of [
  ['no-preference', 3],
  ['reduce', 0],
] as const) {
  test(`with reduced motion at "${reducedMotion}", ${travellers} descriptions travel`, async ({
    app,
    page,
  }) => {
    await page.emulateMedia({ reducedMotion });
    await present(app, /story/);
    await press(page, 'ArrowRight', 2);
    const ghosts = await app.button('Next step').evaluate(async (button: HTMLElement) => {
      button.click();
      await new Promise(requestAnimationFrame);
      return document.querySelectorAll('[data-ghost]').length;
    });
    expect(ghosts).toBe(travellers);
    // The ribbons say the same without moving.
    await expect(stageOf(page).locator('path[data-kind=catalog]')).toHaveCount(3);
  });
}

test('the story has its own link and files, and ends on two comparisons', async ({ app, page, site }) => {
  await app.openWorkspace(workspaceOf({ skills: { mine: '' } }));
  await app.button('Settings').click();
  await expect(app.field('API key')).toBeVisible();
  await page.goto(`${site}#/story`);
  await expect(stageOf(page).getByText('Agent Skills', { exact: true })).toBeVisible();
  await expect(app.field('API key')).toHaveCount(0);
  await audit(page, 'dialog');

  await press(page, 'ArrowRight');
  await expect(stageOf(page).getByRole('heading', { name: 'call-transcripts' })).toBeVisible();
  await press(page, 'End');
  await expect(captionOf(page)).toHaveText('With 100 skills, loading on demand costs less');
  await press(page, 'ArrowLeft');
  await expect(captionOf(page)).toHaveText(/With 4 skills, loading on demand .*more/);
  await expect(page.getByRole('columnheader', { name: 'Cost of 1,000 conversations' })).toHaveCount(2);
  await audit(page, 'dialog');

  await app.button('End presentation').click();
  await expect(page).not.toHaveURL(/story/);
  await expect(page.getByRole('banner').getByText('Test workspace')).toBeVisible();
});

test('nothing in the story is cut off on a projector or a phone', async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await present(app, /story/);
  const count = Number(await page.getByRole('slider', { name: 'Step' }).getAttribute('max')) + 1;
  for (const [width, height] of [
    [1920, 1080],
    [1280, 720],
    [1024, 768],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await press(page, 'Home');
    for (let index = 0; index < count; index++) {
      const clipped = await stageOf(page)
        .locator('.screen, .shelf, .sheet ol, .caption, .caption > :is(h3, p)')
        .evaluateAll((boxes) =>
          boxes
            .filter((box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2)
            .map((box) => `${box.tagName} ${box.className}`),
        );
      expect.soft(clipped, `slide ${index + 1} at ${width}`).toEqual([]);
      await press(page, 'ArrowRight');
    }
  }
});
