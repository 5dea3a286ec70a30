import { readFileSync } from 'node:fs';
import { expect } from './fixtures.ts';
import { Playground } from './playground.ts';
import { unzip, zipOf } from './zips.ts';

export const workspaceMenu = (app: Playground) => app.button(/^Workspace:/);

export async function choose(app: Playground, item: string) {
  await workspaceMenu(app).click();
  await app.page.getByRole('menuitem', { name: item }).click();
}

export const pick = (app: Playground, files) =>
  app
    .field('Import files')
    .setInputFiles({ name: 'skills.zip', mimeType: 'application/zip', buffer: zipOf(files) });

export async function confirmImport(app: Playground) {
  await app.button('Add skills').click();
  await expect(app.page.getByRole('dialog')).toBeHidden();
}

/** Downloads what the open export dialog offers. */
export async function downloaded(app: Playground) {
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.button('Download').click()]);
  await expect(app.page.getByRole('dialog')).toBeHidden();
  return unzip(readFileSync(await download.path()));
}

/** The names of the open workspace's files, as an export shows them. */
export async function filesIn(app: Playground) {
  await choose(app, 'Export…');
  return Object.keys(await downloaded(app)).sort();
}

export async function openTab(app: Playground, site: string) {
  const tab = new Playground(await app.page.context().newPage(), app.api);
  await tab.page.goto(site);
  await expect(tab.button('Send')).toBeVisible();
  return tab;
}
