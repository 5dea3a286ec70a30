import { audit } from '../support/audit.ts';
import { expect, test } from '../support/fixtures.ts';
import { workspaceOf } from '../support/workspaces.ts';

test('five cards each light up a region and act on the live app', async ({ app, page }) => {
  const guide = page.getByRole('region', { name: 'Guide' });
  const isLit = (name) => expect(app.pane(name)).toHaveCSS('outline-style', 'solid');
  await expect(guide).toContainText(/1 of 5.*tokens for 4 skills/);
  await isLit('Library');
  await audit(page, '[aria-label=Guide]');
  await app.button('See its first prompt').click();
  await expect(app.pane('Prompt')).toContainText('Call 1 of 4');

  await app.button('Next card').click();
  await isLit('Timeline');
  await expect(app.pane('Library')).toHaveCSS('outline-style', 'none');
  await app.button('Ask about a sales call').click();
  await expect(app.pane('Timeline')).toContainText('The drivers hated it');

  await app.button('Next card').click();
  await isLit('Prompt');
  await app.button('See them arrive').click();
  await expect(app.pane('Prompt')).toContainText('Call 2 of 5');

  await app.button('Next card').click();
  await app.button('Try a locked tool').click();
  await expect(app.pane('Timeline')).toContainText('get_account');

  await app.button('Next card').click();
  await isLit('Filmstrip');
  await expect(guide).toContainText(/\d\d% of this thread/);
  await app.button('Got it').click();
  await expect(guide).toBeHidden();
});

test('it stays closed, reopens from Learn, and copes with an empty workspace', async ({ app, page }) => {
  const guide = page.getByRole('region', { name: 'Guide' });
  await app.button('Close the guide').click();
  await expect(app.button('Learn')).toBeFocused();
  await page.reload();
  await app.openWorkspace(workspaceOf({}));
  await expect(guide).toBeHidden();
  await app.button('Learn').click();
  await app.button(/The one-minute guide/).click();
  for (const card of [1, 2, 3, 4]) {
    await expect(guide).toContainText(`${card} of 5`);
    await app.button('Next card').click();
  }
  await expect(guide).toContainText('a fraction of the price.');
});
