import { expect, type Page } from '@playwright/test';
import { KEY, type FakeApi, type FakeReply } from './fake-api.ts';
import type { Contents } from './workspaces.ts';
import { archiveOf } from './zips.ts';

/** The page, driven by the accessible names that a user meets. */
export class Playground {
  constructor(
    readonly page: Page,
    readonly api: FakeApi,
  ) {}

  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  field = (name: string) => this.page.getByLabel(name, { exact: true });
  pane = (name: 'Library' | 'Timeline' | 'Prompt' | 'Filmstrip') =>
    this.page.getByRole('region', { name, exact: true });

  async connect(key = KEY) {
    await this.button('Settings').click();
    await this.field('Base URL').fill(this.api.url);
    await this.field('API key').fill(key);
    await this.button('Done').click();
  }

  /** `contents` needs an `agent.yaml` that holds `name`. */
  async openWorkspace(contents: Contents, name = 'Test workspace') {
    await this.field('Import files').setInputFiles({
      name: 'workspace.zip',
      mimeType: 'application/zip',
      buffer: archiveOf(contents),
    });
    await expect(this.page.getByRole('banner').getByText(name)).toBeVisible({ timeout: 60_000 });
  }

  /** Sends a message, which the fake answers with `replies`, and waits for the turn to end. */
  async send(message: string, ...replies: FakeReply[]) {
    this.api.replies.push(...replies);
    await this.field('Message').fill(message);
    await this.button('Send').click();
    await expect(this.field('Message')).toHaveValue('');
    await expect(this.button('Send')).toBeVisible({ timeout: 60_000 });
  }
}
