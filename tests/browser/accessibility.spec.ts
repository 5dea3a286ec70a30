// The views that no other test puts through axe.
import { audit } from '../support/audit.ts';
import { expect, test } from '../support/fixtures.ts';
import { LibraryPane } from '../support/library.ts';

test('the workbench passes axe, on a desk and on a phone', async ({ app, page }) => {
  await expect(app.button('Close the guide')).toBeVisible();
  await audit(page);
  await app.field('Search the prompt').fill('vans');
  await app.button('Try calling it').first().click();
  await app.field('Message').fill('/');
  await audit(page);

  await page.setViewportSize({ width: 390, height: 844 });
  for (const pane of ['Library', 'Timeline', 'Prompt']) {
    await app.button(pane).click();
    await audit(page);
  }
});

test('its menus and dialogs pass axe', async ({ app, page }) => {
  await app.button(/^Workspace:/).click();
  await expect(page.getByRole('menu')).toBeVisible();
  await audit(page, '[role=menu]');
  await page.keyboard.press('Escape');

  const check = async () => {
    await expect(page.getByRole('dialog')).toBeVisible();
    await audit(page, '[role=dialog]');
  };
  await new LibraryPane(page).choose('Rerun or save as a test', 'Edit and rerun…');
  await check();
  await app.button('Rerun').click();
  for (const name of ['2 attempts', 'Compare', 'Learn', 'Settings']) {
    await app.button(name).click();
    if (name === 'Settings') await page.getByText('Prices and limits of models').click();
    await check();
    await page.keyboard.press('Escape');
  }
});
