import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Checks the part of the page that `selector` picks, in both themes. */
export async function expectAccessible(page: Page, selector: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    expect((await new AxeBuilder({ page }).include(selector).analyze()).violations).toEqual([]);
  }
}
