import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startFakeApi } from '../support/fake-api.ts';
import { harness } from '../support/harness.ts';
import { offeredIn } from '../support/messages-rules.ts';
import { startPeer } from '../support/peer.ts';
import { playTurns, randomThread, ROLES, TOOLS } from '../support/random-threads.ts';

const markers = (value, pattern) => (JSON.stringify(value).match(pattern) ?? []).sort();

async function observe(play) {
  // deepagents cannot keep signed thinking valid across a refresh, so the fake sends none.
  const api = await startFakeApi({ thinking: false });
  await play(api).finally(api.close);
  expect(api.faults).toEqual([]);
  return api.calls.map(({ body }) => ({
    catalog: markers(body.system, /DESC_\w+/g),
    offered: TOOLS.filter((name) => offeredIn(body).includes(name)),
    executed: markers(body.messages, /RAN_\w+/g),
  }));
}

test.each(['claude-sonnet-5-6', 'claude-sonnet-4-6'])(
  'random threads on %s show and run what deepagents does',
  async (model) => {
    const seen = [];
    await fc.assert(
      fc.asyncProperty(randomThread, async (thread) => {
        const contents = thread.contents({ model });
        const resolve = (entry) =>
          TOOLS.filter((name) => name === entry || name.startsWith(`${entry}_`)).filter(
            (name) => !ROLES[thread.role].deny?.includes(name),
          );
        const ours = await observe(async (api) => playTurns(await harness(contents, api), thread.turns));
        const theirs = await observe((api) => {
          const peer = startPeer(api, contents, { model, sources: thread.sources, resolve });
          return playTurns(peer, thread.turns).finally(peer.close);
        });
        expect(ours).toEqual(theirs);
        seen.push(...ours);
      }),
      { seed: 2027, numRuns: 20, endOnFailure: true },
    );
    // Agreement means little unless the threads reach the interesting cases.
    expect(seen.filter(({ executed }) => executed.length > 0).length).toBeGreaterThan(20);
    expect(seen.filter(({ offered }) => offered.length === 0).length).toBeGreaterThan(20);
  },
);
