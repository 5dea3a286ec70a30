import type { Page } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FakeReply } from '../support/fake-api.ts';
import { Playground } from '../support/playground.ts';

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function repeat(times: number, measure: (round: number) => Promise<number>) {
  const values = [];
  for (let round = 0; round < times; round++) values.push(await measure(round));
  return median(values);
}

export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The longest time for which the page could not answer while `work` ran, and how long `work` took. */
export async function watch(page: Page, work: () => Promise<unknown>) {
  await page.evaluate(() => {
    let last = performance.now();
    window.longestStall = 0;
    window.heartbeat = setInterval(() => {
      window.longestStall = Math.max(window.longestStall, performance.now() - last);
      last = performance.now();
    }, 4);
  });
  const took = await timed(work);
  const stall = await page.evaluate(async () => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    clearInterval(window.heartbeat);
    return window.longestStall;
  });
  return { took, stall };
}

const cell = (value) =>
  typeof value === 'number' ? value.toLocaleString('en', { maximumSignificantDigits: 3 }) : value;

/** Prints a Markdown table, ready for the docs. */
export function printTable(head: string[], rows: (string | number)[][]) {
  console.log(
    ['', ...[head, head.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`), ''].join(
      '\n',
    ),
  );
}

/** A search by role runs in the page and takes it tens of milliseconds, which would count as ours. These are cheap. */
export class QuietPlayground extends Playground {
  button = (name) => this.page.locator(`button[aria-label="${name}"], button:text-is("${name}")`);
  field = (name) => this.page.locator(`[aria-label="${name}"]`);
  pane = (name) => this.page.locator(`section[aria-label="${name}"]`);
}

/** Waits on the fake API before it looks at the page. */
export async function sendQuietly(app: Playground, message: string, ...replies: FakeReply[]) {
  app.api.replies.push(...replies);
  await app.field('Message').fill(message);
  await app.field('Message').press('Enter');
  while (app.api.replies.length > 0) await sleep(50);
  await app.button('Send').waitFor();
}
