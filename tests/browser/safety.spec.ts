import { readFile } from 'node:fs/promises';
import { KEY } from '../support/fake-api.ts';
import { expect, test } from '../support/fixtures.ts';
import { LibraryPane } from '../support/library.ts';
import { listenForConnections } from '../support/scripts.ts';
import { choose, downloaded } from '../support/transfer.ts';
import { read, skillFile, workspaceOf } from '../support/workspaces.ts';

test('hostile text stays text in every view, and fetches nothing', async ({ app, page }) => {
  const listener = await listenForConnections();
  const markup = `<img src=${listener.url} onerror=document.title=1><iframe src=${listener.url}></iframe>`;
  const hostile = `${markup} ![x](${listener.url}) [link](javascript:document.title=1) <script>document.title=1</script>`;
  const name = '<img src=x onerror=document.title=1>';
  const path = `/skills/alpha/${name}.md`;
  await app.connect();
  await app.openWorkspace(
    workspaceOf({
      agent: { name, instructions: hostile, roles: { [name]: {} }, role: name },
      files: {
        '/skills/alpha/SKILL.md': skillFile('alpha', {
          tools: 'find',
          description: JSON.stringify(hostile),
          body: hostile,
        }),
        [path]: hostile,
        [`/skills/${name}/SKILL.md`]: skillFile(JSON.stringify(name)),
        '/skills/alpha/evals/eval_queries.json': JSON.stringify([{ query: hostile, should_trigger: true }]),
        '/tools/find.yaml': JSON.stringify({ description: hostile, error: hostile }),
      },
    }),
    name,
  );
  async function showsAsText(view, text = markup) {
    await expect(view.getByText(text).first()).toBeVisible();
    await expect(page.locator('body :is(img:not([src$="icon.svg"], .cm-widgetBuffer), iframe)')).toHaveCount(
      0,
    );
    await expect(page.locator('body script:not([type=module]), a[href^=javascript]')).toHaveCount(0);
  }

  const steps = [read('alpha'), ['read_file', { file_path: path }], ['find', { query: hostile }]];
  await app.send(hostile, ...steps.map((call) => ({ call: [call] })), { say: `Reply ${hostile}` });
  await showsAsText(app.pane('Timeline'), `Reply ${markup}`);
  await app.field('Search the prompt').fill('onerror');
  await showsAsText(app.pane('Prompt'));

  const library = new LibraryPane(page);
  await library.open(path);
  await app.button('Preview').click();
  await showsAsText(library.editor);
  await app.button('Tests').click();
  await expect(app.field('Query 1')).toHaveValue(hostile);
  await page.keyboard.press('Escape');
  await library.choose('Present', 'This thread');
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('End');
  await showsAsText(page.getByRole('dialog'), `Reply ${markup}`);
  await page.keyboard.press('Escape');

  await app.send('Fail', { fail: hostile });
  await showsAsText(page.getByRole('alert'));
  await expect(page).toHaveTitle('Skillscope');
  expect(listener.connections).toBe(0);
  listener.close();
});

/** Every row of every table, with its bytes as text. */
async function everythingStored() {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const rows = [];
  for (const { name } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    for (const table of database.objectStoreNames)
      rows.push(await result(database.transaction(table).objectStore(table).getAll()));
    database.close();
  }
  return JSON.stringify([rows, { ...localStorage }], (_, value) =>
    value instanceof Uint8Array ? new TextDecoder().decode(value) : value instanceof Map ? [...value] : value,
  );
}

test('the key is in no export, replay, report or stored thread, even when the API quotes it', async ({
  app,
  api,
  page,
}) => {
  const queries = JSON.stringify([{ query: 'Some alpha work', should_trigger: true }]);
  await app.connect();
  await app.openWorkspace(
    workspaceOf({
      skills: { alpha: 'find' },
      tools: ['find'],
      files: { '/skills/alpha/evals/eval_queries.json': queries },
    }),
  );
  const quoting = { fail: `The key ${KEY} is not welcome.` };
  await app.send('Hello', { call: [read('alpha')] }, { say: 'Done.' });
  await app.send('Again', quoting);
  await expect(page.getByRole('alert')).toContainText('The key [key] is not welcome.');

  const saved = async (button: string) => {
    const [download] = await Promise.all([page.waitForEvent('download'), app.button(button).click()]);
    return readFile(await download.path(), 'utf8');
  };
  const texts = [];
  await app.button('Raw request').click();
  texts.push(await saved('Download'));
  await app.button('Raw request').click();
  await app.button('Share').click();
  texts.push(await saved('Download replay'));
  for (const kind of ['The whole workspace', 'One skill', 'A deepagents project']) {
    await choose(app, 'Export…');
    await page.getByRole('radio', { name: kind }).check();
    texts.push(Buffer.concat(Object.values(await downloaded(app))).toString());
  }
  api.respond = () => quoting;
  for (const button of ['Tests', 'Run tests', 'Start']) await app.button(button).click();
  texts.push(await saved('Export report'), await page.evaluate(everythingStored));

  expect(texts.at(-1)).toContain('is not welcome');
  for (const text of texts) {
    expect(text).toContain('alpha');
    expect(text).not.toContain(KEY);
  }
});
