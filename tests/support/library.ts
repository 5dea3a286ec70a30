import { expect, type Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';

/** The tree and the editor. */
export class LibraryPane {
  constructor(readonly page: Page) {}

  get tree() {
    return this.page.getByRole('tree', { name: 'Files' });
  }
  get editor() {
    return this.page.getByRole('region', { name: 'Editor' });
  }
  get text() {
    return this.page.getByRole('textbox', { name: 'File contents' });
  }
  get problems() {
    return this.page.getByRole('list', { name: 'Problems' });
  }

  row = (name: string) => this.page.getByRole('treeitem', { name, exact: true });
  saved = () => expect(this.editor.getByText('Saved', { exact: true })).toBeVisible();

  async choose(button: string, item: string) {
    await this.page.getByRole('button', { name: button, exact: true }).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  /** Opens any file by its full path. */
  async find(path: string) {
    await this.page.getByRole('button', { name: 'Find a file or text' }).click();
    await this.page.getByRole('dialog').getByRole('combobox').fill(path);
    await this.page.locator(`[role=option][data-value="${path}"]`).click();
    await expect(this.editor.getByTitle(path, { exact: true })).toBeVisible();
  }

  /** Opens a text file, and waits until it takes typing. */
  async open(path: string) {
    await this.find(path);
    await expect(this.text).toBeFocused();
  }

  async append(text: string) {
    await this.text.press('ControlOrMeta+End');
    await this.page.keyboard.insertText(text);
  }

  /** The stored bytes of the open file. */
  async download() {
    const download = this.page.waitForEvent('download');
    await this.choose('File actions', 'Download');
    return readFile(await (await download).path());
  }
}
