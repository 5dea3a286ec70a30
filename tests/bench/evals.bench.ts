import { startFakeApi } from '../support/fake-api.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { read, workspaceOf } from '../support/workspaces.ts';

const QUERIES = 200;
const REPEATS = 3;
const LATENCY_MS = 200;
const CONCURRENCY = 6;

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async api({}, use) {
    const api = await startFakeApi({ strict: false });
    await use(api);
    api.close();
  },
});

for (const skillCount of [20, 1000]) {
  test(`trigger tests against ${skillCount} skills`, async ({ app, api, page }) => {
    test.setTimeout(300_000);
    const queries = Array.from({ length: QUERIES }, (_, at) => ({
      query: `${at % 2 ? 'No' : 'Yes'} ${at}`,
      should_trigger: at % 2 === 0,
    }));
    const skills = Object.fromEntries(Array.from({ length: skillCount }, (_, at) => [`skill-${at}`, '']));
    await app.openWorkspace(
      workspaceOf({ skills, files: { '/skills/skill-0/evals/eval_queries.json': JSON.stringify(queries) } }),
    );
    await app.connect();
    api.respond = ({ messages }) => ({
      delay: LATENCY_MS,
      ...(messages[0].content[0].text.startsWith('Yes') ? { call: [read('skill-0')] } : { say: 'Done.' }),
    });
    await app.button('Tests').click();
    await app.button('Run tests').click();
    await app.field('Spending cap ($)').fill('10000');
    await app.field('At once').fill(String(CONCURRENCY));

    // The page times itself, from the click to the verdict. A stall is the longest gap in a 10 ms timer.
    const timing = await page.evaluateHandle(() => ({
      done: new Promise((resolve) => {
        addEventListener('submit', () => {
          const started = performance.now();
          let [last, stall] = [started, 0];
          const timer = setInterval(() => {
            const now = performance.now();
            [last, stall] = [now, Math.max(stall, now - last)];
            if (!document.querySelector('[role=dialog] [role=status]')?.textContent.includes('passed'))
              return;
            clearInterval(timer);
            resolve({ elapsed: now - started, stall });
          }, 10);
        });
      }),
    }));
    await app.button('Start').click();
    const { elapsed, stall } = await timing.evaluate(({ done }) => done);

    await expect(page.getByText(`${QUERIES} of ${QUERIES} passed`)).toBeVisible();
    expect(api.calls).toHaveLength(QUERIES * REPEATS);
    const ideal = (QUERIES * REPEATS * LATENCY_MS) / CONCURRENCY;
    console.log(
      `${QUERIES} queries × ${REPEATS}, ${skillCount} skills: ${(elapsed / 1000).toFixed(1)} s, ` +
        `${(elapsed / ideal).toFixed(2)} times the ideal ${ideal / 1000} s; longest stall ${Math.round(stall)} ms`,
    );
  });
}
