// Random threads with a fault at any step. FAULT_RUNS and FAULT_SEED search further.
import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { toolsIn } from '../../src/agent/layers.ts';
import { runTurn } from '../../src/agent/loop.ts';
import { offeredTools } from '../../src/agent/prompt-builder.ts';
import { applySkills } from '../../src/agent/skills-middleware.ts';
import { Ledger } from '../../src/analysis/ledger.ts';
import { DEFAULT_FACTS } from '../../src/models/facts.ts';
import { PROVIDERS } from '../../src/models/provider.ts';
import { sendMessage } from '../../src/runtime/send.ts';
import { ThreadLog } from '../../src/runtime/thread-log.ts';
import { openStore } from '../../src/workspace/open-store.ts';
import { KEY, startFakeApi } from '../support/fake-api.ts';
import { harness } from '../support/harness.ts';
import * as messages from '../support/messages-rules.ts';
import * as responses from '../support/responses-rules.ts';
import { read, skillFile, toolFile, workspaceOf } from '../support/workspaces.ts';

const MODELS = [
  'claude-sonnet-5-6',
  'claude-opus-4-8',
  'claude-haiku-4-5',
  'claude-future',
  'gpt-6.1-sol',
  'gpt-6.1-terra',
  'gpt-4.1',
  'gpt-future',
];
const AGENT = { roles: { staff: {}, guest: { deny: ['update'] }, nobody: { allow: [] } } };
const WORKSPACE = workspaceOf({
  agent: AGENT,
  skills: { crm: 'lookup update', notes: 'lookup slow' },
  tools: ['lookup', 'update'],
});
const EDITS = [
  { '/skills/crm/SKILL.md': skillFile('crm', { tools: 'lookup', description: 'Reworded' }) },
  { '/skills/crm/SKILL.md': 'No frontmatter' },
  { '/skills/new/SKILL.md': skillFile('new', { tools: 'update' }) },
  { '/tools/lookup.yaml': toolFile('redefined') },
  { '/tools/update.yaml': '{' },
  ...[{ refresh: 'append' }, { disclosure: 'eager' }, { disclosure: 'tool-list' }, { tools: ['lookup'] }].map(
    (more) => ({
      '/agent.yaml': JSON.stringify({ ...AGENT, ...more }),
    }),
  ),
  WORKSPACE,
];

const oneOf = (key, values) => fc.record({ [key]: fc.constantFrom(...values) });
/** What a user can do at any moment, even while a call or a tool is under way. */
const change = fc.oneof(
  oneOf('model', MODELS),
  oneOf('role', Object.keys(AGENT.roles)),
  fc.record({ edit: fc.nat(EDITS.length - 1), refresh: fc.boolean() }),
  fc.constant({ refresh: true }),
);
const calls = fc.array(
  fc.constantFrom(
    read('crm'),
    read('notes'),
    read('new'),
    ['lookup', {}],
    ['update', { query: 1 }],
    ['slow', {}],
    ['nope', {}],
  ),
  { minLength: 1, maxLength: 3 },
);
const say = fc.constantFrom('Text.', ' ', undefined);
const reply = fc.record({
  answer: fc.oneof(
    { weight: 6, arbitrary: fc.record({ say, call: calls }) },
    fc.record({
      say,
      call: fc.option(calls, { nil: undefined }),
      stop: fc.constantFrom('max_tokens', 'refusal'),
    }),
    fc.record({ say, stop: fc.constantFrom('pause_turn', undefined) }),
    fc.record({ say, call: calls, cut: fc.constantFrom('close', 'reset', 'error') }),
    fc.record({ fail: fc.constant(`Refused ${KEY}`), status: fc.constantFrom(400, 401, 429, 529) }),
  ),
  meanwhile: fc.array(change, { maxLength: 2 }),
});
const turn = {
  replies: fc.array(reply, { maxLength: 4 }),
  /** Stop is pressed once the turn has added this many events. */
  stopAfter: fc.option(fc.nat(12), { nil: undefined, freq: 2 }),
};
const step = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({ send: fc.constantFrom('Hello', '/crm Go', '/notes /crm /nope Go'), ...turn }),
  },
  { weight: 2, arbitrary: fc.record({ resume: fc.constant(true), ...turn }) },
  { weight: 3, arbitrary: change },
  { weight: 2, arbitrary: fc.record({ reloadLosing: fc.nat(12) }) },
);

const PAUSE = { say: 'Text.', stop: 'pause_turn' };
const sending = (send, ...replies) => ({
  send,
  replies: replies.map(([answer, ...meanwhile]) => ({ answer, meanwhile })),
});
/** Rare orders of events, which run whatever the seed. */
const FOUND = [
  // A disclosed tool becomes one that is always offered.
  ['gpt-4.1', [sending('/crm Go'), { edit: 8 }], []],
  // The provider changes under a paused reply.
  [MODELS[0], [sending('Hello', [PAUSE, { model: 'gpt-4.1' }])], []],
  // A refresh withdraws a tool between a paused reply and a retry.
  [
    MODELS[0],
    [sending('/crm Go', [PAUSE], [{ fail: 'No' }]), { edit: 0, refresh: true }, { replies: [] }],
    [],
  ],
];

let api, threads;
beforeAll(async () => {
  api = await startFakeApi();
  const store = await openStore();
  ({ threads } = await store.open((await store.create('Faults', [])).id));
});
afterAll(() => api.close());

/** The page's part: one open thread, and what its buttons do. */
async function openPage() {
  const run = await harness(WORKSPACE, api);
  const slow = { name: 'slow', description: 'Takes a moment', inputSchema: { type: 'object' } };
  const wait = (_, { signal }) =>
    new Promise(setImmediate).then(() => (signal.throwIfAborted(), { text: 'Done' }));
  run.options = { ...run.options, extraTools: [{ definition: slow, run: wait }] };
  let refreshWanted = false;
  const takeRefresh = () => [refreshWanted, (refreshWanted = false)][0];

  function apply({ model, role, edit, refresh }) {
    run.choose({ model, role });
    refreshWanted ||= Boolean(refresh);
    return edit === undefined ? undefined : run.write(EDITS[edit]);
  }

  const page = {
    log: new ThreadLog(threads),
    choose: run.choose,

    async turn({ send, replies, stopAfter = Infinity }) {
      const { log } = page;
      const stop = new AbortController();
      const limit = log.thread.events.length + stopAfter;
      log.onChange = () => log.thread.events.length >= limit && setImmediate(() => stop.abort());
      const script = replies.map(({ answer, meanwhile }) => ({
        ...answer,
        onArrival: () => meanwhile.forEach(apply),
      }));
      api.respond = () => script.shift() ?? { say: 'Done.' };
      const host = { ...run.host, signal: stop.signal, takeRefresh };
      return log.write((thread) => (send ? sendMessage(thread, send, host) : runTurn(thread, host)));
    },

    async change(what) {
      await apply(what);
      if (!takeRefresh() || !page.log.thread.state.scan) return;
      await page.log.write(async (thread) => applySkills(thread, await run.host.loadAgent(), true));
    },

    /** A crash, after which storage holds the thread less its last `lost` events. */
    async reload(lost) {
      const { events } = page.log.thread;
      const cut = new ThreadLog(threads, undefined, events.slice(0, Math.max(0, events.length - lost)));
      await cut.save();
      page.log = await ThreadLog.open(threads, cut.info);
      // Without Web Locks, a turn that was cut off is ended by the next write.
      await page.log.write(() => undefined);
    },
  };
  return page;
}

const requestsOf = ({ calls }) =>
  Promise.all(calls.map(({ prompt }) => PROVIDERS[prompt.model.provider].rawRequest(prompt)));
const count = ({ events }, ...types) => events.filter(({ type }) => types.includes(type)).length;

async function expectWhole({ info, thread }) {
  const reopened = (await ThreadLog.open(threads, info)).thread;
  expect(reopened.events).toEqual(thread.events);
  expect(reopened).toMatchObject({ inTurn: false, unanswered: [] });
  expect(count(reopened, 'call-start')).toBe(count(reopened, 'call-end', 'call-failed'));
  expect(thread.events.filter(({ type, detail }) => type === 'turn-end' && detail)).toEqual([]);
  expect(JSON.stringify(reopened.events)).not.toContain(KEY);

  const requests = await requestsOf(reopened);
  expect(JSON.stringify(requests)).toBe(JSON.stringify(await requestsOf(thread)));
  for (const [index, { prompt, state }] of reopened.calls.entries()) {
    // On the wire, the model is offered just what the gate lets through.
    const offered = Object.values(offeredTools(state))
      .flat()
      .map(({ definition }) => definition);
    const byName = (a, b) => a.name.localeCompare(b.name);
    expect(toolsIn(prompt).sort(byName)).toEqual(offered.sort(byName));
    const rules = prompt.model.provider === 'openai' ? responses : messages;
    expect(rules.offeredIn(requests[index]).sort()).toEqual(offered.map(({ name }) => name).sort());
  }
  for (const { usage } of new Ledger(DEFAULT_FACTS).bill(reopened.calls))
    expect(Math.min(...Object.values(usage))).toBeGreaterThanOrEqual(0);
}

test(
  'whatever befalls a thread, it reopens whole and either API accepts its next request',
  { timeout: 600_000 },
  async () => {
    const property = fc.asyncProperty(
      fc.constantFrom(...MODELS),
      fc.array(step, { minLength: 4, maxLength: 12 }),
      fc.shuffledSubarray(MODELS, { minLength: 2, maxLength: 2 }),
      async (first, steps, lastModels) => {
        api.faults.length = api.calls.length = api.unverified = 0;
        const page = await openPage();
        page.choose({ model: first });
        for (const step of steps) {
          const ended = page.log.thread.events.findLast(({ type }) => type === 'turn-end')?.reason ?? 'done';
          if (step.reloadLosing !== undefined) await page.reload(step.reloadLosing);
          else if (!step.replies) await page.change(step);
          else if (step.send || ended !== 'done') await page.turn(step);
        }
        await page.reload(0);
        for (const model of [undefined, ...lastModels]) {
          page.choose({ model });
          const end = await page.turn({ send: 'Go on', replies: [] });
          expect(api.faults.join('\n')).toBe('');
          expect(end).toBe('done');
        }
        expect(api.unverified).toBe(0);
        await expectWhole(page.log);
      },
    );
    const { FAULT_RUNS = 60, FAULT_SEED = 1 } = process.env;
    await fc.assert(property, { examples: FOUND, numRuns: Number(FAULT_RUNS), seed: Number(FAULT_SEED) });
  },
);
