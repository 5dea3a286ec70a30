import { mkdirSync, writeFileSync } from 'node:fs';
import { GITHUB } from '../../src/workspace/import/from-github.ts';
import { audit } from '../support/audit.ts';
import { startFakeGitHub } from '../support/fake-github.ts';
import { expect, test } from '../support/fixtures.ts';
import { choose, confirmImport, downloaded, filesIn, pick, workspaceMenu } from '../support/transfer.ts';
import { workspaceOf } from '../support/workspaces.ts';
import { bytesOf, skillText } from '../support/zips.ts';

const OWN = ['agent.yaml', 'skills/calls/SKILL.md'];
const WITH_NOTES = [...OWN, 'skills/notes/SKILL.md'];

const paste = (target, text) =>
  target.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);

function folderOnDisk() {
  const folder = test.info().outputPath('library');
  mkdirSync(`${folder}/.hidden/notes`, { recursive: true });
  writeFileSync(`${folder}/.hidden/notes/SKILL.md`, skillText('notes'));
  writeFileSync(`${folder}/.hidden/notes/.DS_Store`, '');
  return folder;
}

test.beforeEach(({ app }) => app.openWorkspace(workspaceOf({ skills: { calls: '' } })));

test('the preview explains each skill, and the import can be undone', async ({ app, page }) => {
  await pick(app, {
    'calls/SKILL.md': skillText('calls'),
    'notes/SKILL.md': skillText('notes', 'Use when: <img src=x> a call ends'),
    'old/notes/SKILL.md': skillText('notes'),
    'broken/SKILL.md': '# Hello',
  });
  const box = (name) => page.getByRole('checkbox', { name });
  await expect(box(/^calls.*loaded.*Overwrites SKILL.md/)).toBeChecked();
  await expect(box(/^notes.*repaired.*<img src=x>.*colon/)).toBeChecked();
  await expect(box(/^notes.*duplicate.*same name/)).not.toBeChecked();
  await expect(app.button('Add skills')).toBeFocused();
  await box(/^broken.*skipped.*no frontmatter/).check();
  await audit(page, '[role=dialog]');
  await confirmImport(app);
  await app.button('Undo').click();
  expect(await filesIn(app)).toEqual(OWN);
});

test('skills can go to a new workspace, and leave this one as it is', async ({ app, page }) => {
  await pick(app, { 'notes/SKILL.md': skillText('notes') });
  await page.getByLabel('Add to').selectOption('A new workspace');
  await confirmImport(app);
  expect(await filesIn(app)).toEqual(['skills/notes/SKILL.md']);
  await choose(app, 'Test workspace');
  await expect(workspaceMenu(app)).toContainText('Test workspace');
  expect(await filesIn(app)).toEqual(OWN);
});

test('a folder comes in through the picker', async ({ app, page }) => {
  await choose(app, 'Import…');
  await expect(app.button('Choose files')).toBeVisible();
  await audit(page, '[role=dialog]');
  const [picker] = await Promise.all([
    page.waitForEvent('filechooser'),
    app.button('Choose a folder').click(),
  ]);
  await picker.setFiles(folderOnDisk());
  await confirmImport(app);
  expect(await filesIn(app)).toEqual(WITH_NOTES);
});

test('a folder comes in by a drop', async ({ app, page }) => {
  const browser = await page.context().newCDPSession(page);
  const drag = { x: 700, y: 20, data: { items: [], files: [folderOnDisk()], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver'])
    await browser.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(page.getByText('Drop to import')).toBeVisible();
  await browser.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
  await confirmImport(app);
  await expect(page.getByText('Drop to import')).toBeHidden();
  expect(await filesIn(app)).toEqual(WITH_NOTES);
});

test('a SKILL.md comes in by a paste, unless that is into a field', async ({ app, page }) => {
  await paste(page.locator('body'), skillText('notes'));
  await expect(app.button('Add skills')).toBeVisible();
  await paste(page.getByRole('combobox', { name: 'Add to' }), 'Some other text');
  await paste(app.field('Message'), skillText('other'));
  await confirmImport(app);
  expect(await filesIn(app)).toEqual(WITH_NOTES);
});

test('a GitHub URL comes in, until the rate limit says why not', async ({ app, page }) => {
  const github = await startFakeGitHub({ 'deep/notes/SKILL.md': skillText('notes') }, { allowance: 2 });
  await page.evaluate(
    ([real, fake]) => {
      const send = fetch;
      window.fetch = (url, init) => send(url.replace(real.api, fake.api).replace(real.raw, fake.raw), init);
    },
    [GITHUB, github.hosts],
  );
  const submit = async () => {
    await choose(app, 'Import…');
    await page.getByLabel('Or paste a GitHub URL').fill('https://github.com/example/skills/tree/main/deep');
    await page.keyboard.press('Enter');
  };
  await submit();
  await confirmImport(app);
  expect(await filesIn(app)).toEqual(WITH_NOTES);
  await submit();
  await expect(page.getByRole('alert')).toContainText('Nothing was imported. GitHub’s rate limit is used up');
  github.close();
});

test('a bad archive is refused in words, and the next one works', async ({ app, page }) => {
  await pick(app, { 'notes/SKILL.md': skillText('notes'), '../x': '' });
  await expect(page.getByRole('alert')).toContainText('leads outside the archive');
  await pick(app, { 'README.md': '' });
  await expect(page.getByRole('alert')).toContainText('There is no SKILL.md');
  await pick(app, { 'notes/SKILL.md': skillText('notes') });
  await confirmImport(app);
  expect(await filesIn(app)).toEqual(WITH_NOTES);
});

test('exports give back the bytes that came in, or the fixed ones', async ({ app, page }) => {
  const text = `\uFEFF${skillText('notes')}`.replaceAll('\n', '\r\n');
  const files = {
    'notes/SKILL.md': bytesOf(text),
    'notes/图.bin': Uint8Array.from({ length: 300_000 }, (_, at) => at),
  };
  await pick(app, files);
  await confirmImport(app);
  const exportSkill = async (withFixes) => {
    await choose(app, 'Export…');
    await page.getByRole('radio', { name: 'One skill' }).check();
    await page.getByRole('combobox', { name: 'Skill', exact: true }).selectOption('notes');
    await page.getByRole('checkbox', { name: 'Apply 1 portability fix' }).setChecked(withFixes);
    await expect(app.button('Download')).toBeEnabled();
    await audit(page, '[role=dialog]');
    return downloaded(app);
  };
  expect(await exportSkill(false)).toEqual(files);
  expect((await exportSkill(true))['notes/SKILL.md']).toEqual(bytesOf(text.slice(1)));

  await choose(app, 'Export…');
  await page.getByRole('radio', { name: 'A deepagents project' }).check();
  expect(Object.keys(await downloaded(app))).toContain('test-workspace/files/skills/notes/图.bin');
});

test('workspaces are made, renamed, remembered and deleted', async ({ app, page }) => {
  const giveName = async (item, name) => {
    await choose(app, item);
    await app.field('Workspace name').fill(name);
    await page.keyboard.press('Enter');
    await expect(workspaceMenu(app)).toContainText(name);
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  await choose(app, 'New workspace…');
  await app.field('Workspace name').fill('x'.repeat(101));
  await expect(app.field('Workspace name')).toHaveValue('x'.repeat(100));
  await app.button('Cancel').click();
  await giveName('New workspace…', 'Support');
  await giveName('Rename…', 'Help: desk');
  await page.reload();
  await expect(workspaceMenu(app)).toContainText('Help: desk');
  await choose(app, 'Delete…');
  await app.button('Delete workspace').click();
  await expect(workspaceMenu(app)).toContainText('Test workspace');
  await choose(app, 'Add the sample again');
  await expect(workspaceMenu(app)).toContainText('Sales assistant');
  await workspaceMenu(app).click();
  await expect(page.getByRole('menuitem', { name: /Sales assistant|Test workspace|Help/ })).toHaveText([
    /Sales assistant/,
    /Test workspace/,
    /Sales assistant/,
  ]);
});
