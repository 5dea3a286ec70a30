import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Thread } from '../../src/agent/thread.ts';
import { savingFromAppend } from '../../src/analysis/refresh-saving.ts';
import { totalCost } from '../../src/analysis/ledger.ts';
import { viewOf } from '../../src/analysis/thread-view.ts';
import { toRequest } from '../../src/models/anthropic/request.ts';
import { startFakeApi } from '../support/fake-api.ts';
import { harness } from '../support/harness.ts';
import { offeredIn, prefixOf } from '../support/messages-rules.ts';
import { playTurns, randomThread } from '../support/random-threads.ts';
import { read, skillFile, workspaceOf } from '../support/workspaces.ts';

const ending = fc.constantFrom({ say: 'Done.' }, { fail: 'No.' }, {}, { say: 'Half a reply', cut: 'close' });

test('inline disclosure with appended refreshes never changes a byte that the model has answered', async () => {
  const sent = [];
  await fc.assert(
    fc.asyncProperty(randomThread, fc.infiniteStream(ending), async (thread, endings) => {
      const api = await startFakeApi();
      const run = await harness(thread.contents({ refresh: 'append' }), api);
      const turns = thread.turns.map((turn) => ({
        ...turn,
        replies: [...turn.replies.slice(0, -1), endings.next().value],
      }));
      await playTurns(run, turns).finally(api.close);
      expect(api.faults).toEqual([]);

      let answered = [];
      for (const { body, reply } of api.calls) {
        expect(prefixOf(body).slice(0, answered.length)).toEqual(answered);
        if (!reply.cut && (reply.say || reply.call)) answered = prefixOf(body);
      }
      expect(run.thread.calls.filter(({ reply }) => reply?.droppedThinking)).toEqual([]);

      const reopened = new Thread(JSON.parse(JSON.stringify(run.thread.events)));
      const rebuilt = reopened.calls.map(({ prompt }) => ({
        ...toRequest(prompt),
        betas: undefined,
        stream: true,
      }));
      expect(rebuilt).toEqual(api.calls.map(({ body }) => body));
      sent.push(api.calls.at(-1).raw);
    }),
    { seed: 4, numRuns: 40 },
  );
  for (const sign of ['tool_removal', 'tool_addition', 'The list of skills was updated']) {
    expect(sent.filter((raw) => raw.includes(sign)).length).toBeGreaterThan(3);
  }
});

async function editAndRefresh(refresh) {
  const run = await harness(
    workspaceOf({
      agent: { refresh },
      skills: { calls: 'search fetch', old: '' },
      tools: ['search', 'fetch'],
    }),
  );
  await run.send('Look', { call: [read('calls')] }, { say: 'Seen. '.repeat(800) });
  await run.send('More', { say: 'More.' });
  await run.files.commit([{ kind: 'delete', path: '/skills/old/SKILL.md' }]);
  await run.write({
    '/skills/calls/SKILL.md': skillFile('calls', { tools: 'search' }),
    '/skills/new/SKILL.md': skillFile('new'),
  });
  await run.refresh();
  await run.send('Again', { say: 'Done.' });
  return viewOf(run.thread);
}

test('an appended refresh tells the model what changed, and withdraws in place', async () => {
  const { calls } = await editAndRefresh('append');
  const request = toRequest(calls.at(-1).prompt);
  expect(JSON.stringify(request.system)).not.toContain('DESC_new');
  expect(request.messages.at(-2).content[0].text).toMatch(/DESC_new[^]*No longer available: old/);
  expect(offeredIn(request).slice(8)).toEqual(['search']);
  expect(calls.at(-1).cacheBreak).toBeUndefined();
});

test('a replacing refresh says what appending would really have saved', async () => {
  const [replaced, appended] = [await editAndRefresh('replace'), await editAndRefresh('append')];
  const saving = savingFromAppend(
    replaced,
    replaced.events.findLastIndex(({ type }) => type === 'scan'),
  );
  expect(replaced.calls.at(-1).cacheBreak).toEqual({ cause: 'catalog', basis: 'predicted' });
  expect(saving.tokens).toBe(appended.calls.at(-1).usage.cacheRead - replaced.calls.at(-1).usage.cacheRead);
  expect(saving.cost / (totalCost(replaced.calls) - totalCost(appended.calls))).toBeCloseTo(1, 1);
});
