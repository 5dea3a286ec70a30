import { audit } from '../support/audit.ts';
import { expect, test } from '../support/fixtures.ts';
import { LibraryPane } from '../support/library.ts';
import { listenForConnections, openScripts, SCRIPTS, startPackageIndex } from '../support/scripts.ts';

test('a script runs from the editor as it was just typed, with arguments and stdin', async ({
  app,
  page,
}) => {
  const index = await startPackageIndex(app, { wording: { source: 'WORD = "hello"' } });
  await openScripts(app, {
    "it's.py": 'import sys, wording\nopen("out.txt", "w").write(sys.stdin.read())\n',
  });
  const library = new LibraryPane(page);
  await library.open(`${SCRIPTS}/it's.py`);
  await app.field('Arguments').fill('one "two words"');
  await app.button('stdin').click();
  await app.field('Standard input').fill('typed <b>input</b>');
  await library.append('print(wording.WORD, sys.argv[1:]); sys.exit("went wrong")');
  await app.button('Run script').click();
  await app.button('Download').click({ timeout: 60_000 });

  const panel = page.getByRole('region', { name: 'Run this script' });
  await expect(panel).toContainText('Exit code 1', { timeout: 60_000 });
  await expect(panel).toContainText("hello ['one', 'two words']\nwent wrong");
  await audit(page, '[aria-label="Run this script"]');
  await app.button('/scratch/out.txt').click();
  await expect(library.text).toHaveText('typed <b>input</b>');
  index.close();
});

test('Stop script ends a run, and so does leaving the file', async ({ app, page }) => {
  await openScripts(app, { 'spin.js': 'for (;;);' });
  const library = new LibraryPane(page);
  const frames = page.getByTitle('Script sandbox');
  await library.open(`${SCRIPTS}/spin.js`);
  for (const end of [() => app.button('Stop script').click(), () => library.open('/agent.yaml')]) {
    await app.button('Run script').click();
    await expect(frames).toHaveCount(2);
    await end();
    await expect(frames).toHaveCount(0);
  }
});

test('previews show pages and pictures, but run no script and connect to nothing', async ({ app, page }) => {
  const listener = await listenForConnections();
  const { url } = listener;
  await openScripts(app, {
    'page.html': `<link rel="preconnect" href="${url}"><meta http-equiv="refresh" content="0; ${url}">
      <style>@import "${url}"; h1 { color: rgb(0, 128, 0); background: url(${url}) }</style>
      <h1>Report</h1><img src="${url}" alt=""><iframe src="${url}"></iframe><a href="${url}">More</a>
      <script>document.querySelector('h1').textContent = 'Ran'</script>`,
    'chart.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><image href="${url}"/><script>fetch("${url}")</script></svg>`,
  });
  const library = new LibraryPane(page);
  const preview = async (name: string) => {
    await library.open(`${SCRIPTS}/${name}`);
    await app.button('Preview').click();
  };

  await preview('page.html');
  const frame = page.getByTitle('Preview of page.html');
  await expect(frame).toHaveAttribute('sandbox', '');
  await frame.contentFrame().getByText('More').click();
  await expect(frame.contentFrame().getByRole('heading', { name: 'Report' })).toHaveCSS(
    'color',
    'rgb(0, 128, 0)',
  );

  await preview('chart.svg');
  await expect(page.getByAltText('Preview of chart.svg')).toHaveJSProperty('naturalWidth', 40);
  expect(listener.connections).toBe(0);
  listener.close();
});

test('a PDF is shown a page at a time, and a broken one says so', async ({ app, page, context }) => {
  const printed = await context.newPage();
  await printed.setContent('<h1 style="break-after: page">One</h1><h1>Two</h1>');
  const pdf = new Uint8Array(await printed.pdf());
  await printed.close();
  await openScripts(app, {}, { '/scratch/report.pdf': pdf, '/scratch/broken.pdf': 'not a PDF' });
  const library = new LibraryPane(page);

  await library.find('/scratch/report.pdf');
  const first = await page.getByAltText('Page 1 of report.pdf').getAttribute('src');
  await app.button('Next page').click();
  await expect(page.getByAltText('Page 2 of report.pdf')).not.toHaveAttribute('src', first);
  await expect(app.button('Next page')).toBeDisabled();

  await library.find('/scratch/broken.pdf');
  await expect(library.editor).toContainText('cannot be shown. Invalid PDF');
});
