import { audit } from '../support/audit.ts';
import { expect, test } from '../support/fixtures.ts';

test.beforeEach(async ({ app }) => {
  await app.button('New thread').click();
  await app.field('Model').selectOption('Be the model');
  await app.field('Message').fill('What did Ottercrumb say?');
  await app.button('Send').click();
});

test('a person sees only the prompt, meets the gate, reads the skill and replies', async ({ app, page }) => {
  const dialog = page.getByRole('dialog', { name: 'You are the model' });
  const sent = dialog.getByRole('group', { name: 'What you were sent' });
  await expect(sent).toContainText('Finds and reads recorded sales calls');
  await expect(dialog).not.toContainText(/search_calls|never from memory/);
  await audit(page, '[role=dialog]');

  await dialog.getByRole('radio', { name: 'One that is not offered' }).check();
  await dialog.getByLabel('Tool name').fill('search_calls');
  await dialog.getByLabel(/^Arguments/).fill('{customer');
  await expect(app.button('Make the call')).toBeDisabled();
  await dialog.getByLabel(/^Arguments/).fill('{"customer": "Ottercrumb"}');
  await app.button('Make the call').click();
  await expect(sent).toContainText('Unknown tool');
  await expect(dialog.getByRole('radio', { name: 'read_file' })).toBeFocused();

  await app.button('/skills/call-transcripts/SKILL.md').click();
  await app.button('Make the call').click();
  await dialog.getByRole('radio', { name: 'search_calls' }).check();
  await dialog.getByRole('textbox', { name: /^customer/ }).fill('Ottercrumb');
  await page.keyboard.press('Enter');
  await expect(sent).toContainText('call-41');

  await dialog.getByLabel('Or reply to the user').fill('They spoke of renewal terms.');
  await app.button('Reply').click();
  await expect(dialog).toBeHidden();
  await expect(app.pane('Timeline')).toContainText(/They spoke of renewal terms\.\s*you, as the model/);
});

test('closing stops the turn, which can be continued', async ({ app, page }) => {
  const dialog = page.getByRole('dialog');
  await expect(app.button('Make the call')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await app.button('Continue').click();
  await dialog.getByLabel('Or reply to the user').fill('Back again.');
  await app.button('Reply').click();
  await expect(app.pane('Timeline')).toContainText('Back again.');
});
