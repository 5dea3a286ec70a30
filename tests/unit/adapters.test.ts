// One contract for both adapters: the real loop and the real SDKs against the strict fake.
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { textOf } from '../../src/agent/model.ts';
import { Thread } from '../../src/agent/thread.ts';
import { countLayers } from '../../src/analysis/exact-counts.ts';
import { Ledger } from '../../src/analysis/ledger.ts';
import { connectModel } from '../../src/models/connect.ts';
import { DEFAULT_FACTS } from '../../src/models/facts.ts';
import { PROVIDERS } from '../../src/models/provider.ts';
import { KEY, startFakeApi } from '../support/fake-api.ts';
import { harness } from '../support/harness.ts';
import { listen } from '../support/loopback.ts';
import * as messages from '../support/messages-rules.ts';
import * as responses from '../support/responses-rules.ts';
import { PNG, read, skillFile, workspaceOf } from '../support/workspaces.ts';

const CONTRACTS = [
  {
    provider: 'anthropic',
    rules: messages,
    models: { inline: 'claude-sonnet-5-6', list: 'claude-sonnet-4-6', unknown: 'claude-future' },
    thinking: /"type":"thinking"/g,
    media: { image: '"type":"image"', pdf: '"type":"document"' },
    tooLong: { fail: 'prompt is too long: 1200000 tokens > 1000000 maximum' },
    noCredit: { fail: 'Your credit balance is too low to access the Anthropic API.' },
    stops: {
      max_tokens: 'cut-short',
      model_context_window_exceeded: 'cut-short',
      server_timeout: 'cut-short',
      not_yet_invented: 'cut-short',
      refusal: 'refused',
      schema_enforcement_failed: 'refused',
    },
  },
  {
    provider: 'openai',
    rules: responses,
    models: { inline: 'gpt-6.1-sol', list: 'gpt-6.1-terra', unknown: 'gpt-future' },
    thinking: /"type":"reasoning"/g,
    media: { image: '"type":"input_image"', pdf: '"type":"input_file"' },
    tooLong: {
      fail: 'Your input exceeds the context window of this model.',
      code: 'context_length_exceeded',
    },
    noCredit: { fail: 'You exceeded your current quota.', status: 429, code: 'insufficient_quota' },
    stops: {
      max_output_tokens: 'cut-short',
      not_yet_invented: 'cut-short',
      content_filter: 'refused',
      refusal: 'refused',
    },
  },
];

let api;
beforeEach(async () => void (api = await startFakeApi()));
afterEach(() => {
  api.close();
  expect(api.faults).toEqual([]);
});

describe.each(CONTRACTS)('$provider', ({ provider, rules, models, ...wire }) => {
  const lookup = ['lookup', { query: 'Acme' }];
  const start = (model = models.inline, files = {}) =>
    harness(
      workspaceOf({
        agent: {
          model,
          instructions: 'Answer briefly and with care. '.repeat(300),
          roles: { staff: {}, guest: { deny: ['lookup'] } },
        },
        skills: { crm: 'lookup update' },
        tools: ['lookup', 'update'],
        files,
      }),
      api,
    );
  const last = () => api.calls.at(-1);
  const listed = () => last().body.tools.map(({ name }) => name);
  const thinkingSent = () => last().raw.match(wire.thinking)?.length ?? 0;
  const useEndpoint = (run, baseUrl, apiKey) => {
    run.options = { connect: (id) => connectModel(DEFAULT_FACTS(id), { [provider]: { baseUrl, apiKey } }) };
  };
  async function expectToGoOn(run) {
    useEndpoint(run, api.url, KEY);
    run.thread = new Thread(structuredClone(run.thread.events));
    run.host.signal = new AbortController().signal;
    expect(await run.send('Go on', { say: 'Still here.' })).toBe('done');
    expect(textOf(run.thread.finalReply)).toBe('Still here.');
    expect(JSON.stringify(run.thread.events)).not.toContain(KEY);
  }

  test('streams text, and rebuilds the request exactly as it was sent', async () => {
    const run = await start();
    const deltas = [];
    run.host.onText = (delta) => deltas.push(delta);
    await run.send('Hello', { call: [read('crm')] }, { say: 'Grüße, 世界' });
    expect(deltas).toEqual(['Grüß', 'e, 世界']);
    expect(textOf(run.thread.finalReply)).toBe('Grüße, 世界');

    const stored = new Thread(JSON.parse(JSON.stringify(run.thread.events)));
    for (const [index, { prompt }] of stored.calls.entries()) {
      const { betas, ...body } = await PROVIDERS[provider].rawRequest(prompt);
      expect(body).toEqual(api.calls[index].body);
      expect(betas?.join(',')).toBe(api.calls[index].headers['anthropic-beta']);
    }
  });

  test('discloses inline, leaving what was sent before byte for byte', async () => {
    const run = await start();
    await run.send(
      'Find Acme',
      { call: [read('crm')] },
      { say: 'Looking.', call: [lookup, lookup] },
      { say: 'Done.' },
    );
    expect(api.calls[0].raw).not.toMatch(/lookup|BODY_crm/);
    expect(rules.offeredIn(last().body)).toContain('lookup');
    expect(listed()).not.toContain('lookup');
    expect(last().raw.match(/RAN_lookup/g)).toHaveLength(2);
    const prefixes = api.calls.map(({ body }) => rules.prefixOf(body));
    for (const prefix of prefixes) expect(prefixes.at(-1).slice(0, prefix.length)).toEqual(prefix);
  });

  test.each([models.list, models.unknown])('discloses by the tool list to %s', async (model) => {
    const run = await start(model);
    await run.send('Find Acme', { call: [read('crm')] }, { call: [lookup] }, { say: 'Done.' });
    expect(listed().slice(-2)).toEqual(['lookup', 'update']);
    expect(rules.offeredIn(last().body)).toEqual(listed());
    expect(last().raw).toContain('RAN_lookup');
  });

  test('withdraws a tool when the role changes, and offers it again later', async () => {
    const run = await start();
    await run.send('/crm Hello', { say: 'Hi.' });
    run.choose({ role: 'guest' });
    await run.send('Find Acme', { call: [lookup] }, { say: 'I cannot.' });
    expect(rules.offeredIn(last().body).slice(-2)).toEqual(['execute', 'update']);
    expect(last().raw).not.toContain('RAN_lookup');
    run.choose({ role: 'staff' });
    await run.send('Now?', { call: [lookup] }, { say: 'Yes.' });
    expect(last().raw).toContain('RAN_lookup');
  });

  test('shows images and PDFs to the model as such', async () => {
    const run = await start(models.inline, { '/skills/crm/a.png': PNG, '/skills/crm/b.pdf': '%PDF-1.4\n' });
    const call = ['a.png', 'b.pdf'].map((name) => ['read_file', { file_path: `/skills/crm/${name}` }]);
    await run.send('Look', { call }, { say: 'Seen.' });
    for (const part of [wire.media.image, wire.media.pdf, Buffer.from(PNG).toString('base64')])
      expect(last().raw).toContain(part);
  });

  test('reports usage, in which a disclosure keeps the cache and a refresh does not', async () => {
    const run = await start();
    await run.send('Find Acme', { call: [read('crm')] }, { say: 'Done.' });
    await run.write({ '/skills/new/SKILL.md': skillFile('new') });
    await run.refresh();
    await run.send('Again', { say: 'Done.' });
    const [first, second, third] = new Ledger(DEFAULT_FACTS).bill(run.thread.calls);
    expect(first).toMatchObject({ basis: 'reported', total: rules.countTokens(api.calls[0].body) });
    expect(second.usage.cacheRead).toBe(first.total);
    expect(second.cost).toBeLessThan(first.cost / 2);
    expect(third.usage.cacheRead).toBeLessThan(first.total / 2);
    expect(third.cacheBreak.cause).toBe('catalog');
  });

  test('counts the tokens of each layer, and lists models', async () => {
    const run = await start();
    await run.send('/crm Hello', { say: 'Hi.' });
    const { model } = await run.host.loadAgent();
    const counts = [...(await countLayers(run.thread.calls[0].prompt, model.countTokens))];
    expect(counts.find(([{ title }]) => title === 'Agent instructions')[1]).toBeGreaterThan(2200);
    expect(counts.every(([, tokens]) => tokens > 0)).toBe(true);

    api.models = [models.inline];
    const adapter = await PROVIDERS[provider].loadAdapter();
    expect(await adapter.listModels({ baseUrl: api.url, apiKey: KEY })).toEqual([models.inline]);
  });

  test.each(Object.entries(wire.stops))(
    'runs no tool of a reply that stops with %s',
    async (stop, outcome) => {
      const run = await start();
      await run.send('/crm Go', { say: 'PARTIAL', call: [lookup], stop });
      expect(run.thread.calls[0].reply).toMatchObject({ stop: outcome, note: expect.any(String) });
      expect(run.events('tool-end')).toEqual([]);
      await expectToGoOn(run);
      expect(last().raw.includes('PARTIAL')).toBe(outcome === 'cut-short');
      expect(rules.offeredIn(last().body)).toContain('lookup');
    },
  );

  test('goes on after an empty reply', async () => {
    const run = await start();
    expect(await run.send('/crm Go', {})).toBe('done');
    await expectToGoOn(run);
  });

  test('renames call ids that repeat or that another provider would refuse', async () => {
    const run = await start();
    const withId = (id) => [...lookup, id];
    await run.send(
      '/crm Go',
      { call: [withId('a'), withId('a'), withId('fn.x:0')] },
      { call: [withId('a')] },
      { say: 'Done.' },
    );
    expect(last().raw.match(/RAN_lookup/g)).toHaveLength(4);
    for (const { models: other } of CONTRACTS) {
      run.choose({ model: other.inline });
      expect(await run.send('And you?', { say: 'Fine.' })).toBe('done');
    }
  });

  test.each([
    [
      'a refusal of browsers',
      'cors',
      { fail: 'CORS requests are not allowed for this Organization', status: 401 },
    ],
    ['no credit', 'key', wire.noCredit],
    ['a rate limit', 'rate-limit', { fail: 'Slow down', status: 429 }],
    ['overload', 'overloaded', { fail: 'Overloaded', status: 529 }],
    ['a full context', 'context', wire.tooLong],
    ['an unknown model', 'request', { fail: 'No such model', status: 404 }],
    ['a stream that closes early', 'cut', { say: 'PARTIAL', call: [lookup], cut: 'close' }],
    ['a connection that is reset', 'cut', { say: 'PARTIAL', call: [lookup], cut: 'reset' }],
    ['an error in the stream', 'overloaded', { say: 'PARTIAL', call: [lookup], cut: 'error' }],
  ])('explains %s, and can go on', async (_, kind, reply) => {
    const run = await start();
    expect(await run.send('/crm Go', reply)).toBe('failed');
    expect(run.thread.calls[0].failure.kind).toBe(kind);
    expect(run.events('tool-end')).toEqual([]);
    await expectToGoOn(run);
    expect(last().raw).not.toContain('PARTIAL');
  });

  test.each(['sk-wrong-9876543210', 'sk-pasted\u200b-9876543210'])(
    'explains the bad key %j without storing it',
    async (key) => {
      const run = await start();
      useEndpoint(run, api.url, key);
      await run.send('Hello');
      expect(run.thread.calls[0].failure.kind).toBe('key');
      expect(JSON.stringify(run.thread.events)).not.toContain('9876543210');
      await expectToGoOn(run);
    },
  );

  test('does not follow a redirect with the key', async () => {
    const moved = await listen((request, response) =>
      response.writeHead(307, { location: api.url + request.url }).end(),
    );
    const run = await start();
    useEndpoint(run, moved.url, KEY);
    await run.send('Hello');
    moved.close();
    expect(run.thread.calls[0].failure).toMatchObject({
      kind: 'network',
      message: expect.stringContaining('CORS'),
    });
    expect(api.calls).toEqual([]);
    await expectToGoOn(run);
  });

  test('sends a very large request whole, and again after an overload', async () => {
    const run = await start();
    const message = 'Résumé 周报 🚚 '.repeat(25_000).trim();
    const overload = { fail: 'Overloaded', status: 529, retry: true };
    expect(await run.send(message, overload, { say: 'Hi.' })).toBe('done');
    expect(last().raw.includes(message)).toBe(true);
  });

  test('retries a passing overload unseen', async () => {
    const run = await start();
    expect(await run.send('Hello', { fail: 'Overloaded', status: 529, retry: true }, { say: 'Hi.' })).toBe(
      'done',
    );
    expect(run.thread.calls).toHaveLength(1);
  });

  test.each([
    ['in a silent stream', (stop) => [{ say: 'PARTIAL', cut: 'hang' }, stop]],
    [
      'in a long wait to retry',
      (stop) => [
        { fail: 'Later', status: 429, retry: true, retryAfter: 600, onArrival: () => setTimeout(stop, 50) },
      ],
    ],
  ])('stops at once %s, and can go on', async (_, arrange) => {
    const run = await start();
    const turn = new AbortController();
    const [reply, onText] = arrange(() => turn.abort());
    Object.assign(run.host, { signal: turn.signal, onText });
    expect(await run.send('/crm Go', reply)).toBe('stopped');
    await expectToGoOn(run);
  });

  test.each([models.inline, models.unknown])(
    '%s keeps its thinking, and survives changes before it',
    async (model) => {
      const run = await start(model);
      await run.send('One', { call: [['ls', { path: '/skills' }]] }, { say: 'Done.' });
      expect(thinkingSent()).toBe(1);
      await run.send('A changed tool list', { call: [read('crm')] }, { call: [lookup] }, { say: 'Done.' });
      await run.write({ '/skills/new/SKILL.md': skillFile('new') });
      await run.refresh();
      await run.send('A changed catalog', { call: [lookup] }, { say: 'Done.' });
      // Only an unknown Anthropic model cannot be told to drop what no longer fits.
      expect(thinkingSent()).toBe(model === 'claude-future' ? 1 : 6);
      expect(run.thread.calls.at(-1).reply.droppedThinking ?? 0).toBe(model === 'claude-sonnet-5-6' ? 5 : 0);
      expect(api.unverified).toBe(0);
    },
  );

  test('sheds thinking for good once the API cannot verify it', async () => {
    const run = await start();
    await run.send('One', { say: 'Done.' });
    api.organisation = 'second';
    const refusal = provider === 'anthropic' ? [{ fail: 'Invalid `signature` in `thinking` block' }] : [];
    await run.send('Two', ...refusal, { say: 'Done.' });
    expect(run.thread.finalReply.note).toMatch(/sent again/);
    expect(thinkingSent()).toBe(0);
    await expectToGoOn(run);
    expect(thinkingSent()).toBe(1);
    expect(run.thread.finalReply.note).toBeUndefined();
  });
});

describe('particular to one provider', () => {
  const start = (model) =>
    harness(workspaceOf({ agent: { model }, skills: { crm: 'lookup' }, tools: ['lookup'] }), api);

  test.each(['pause_turn', 'compaction'])('Anthropic continues a reply that stops with %s', async (stop) => {
    const run = await start('claude-sonnet-5-6');
    await run.send('/crm Go', { say: 'First.', stop }, { say: 'Second.', stop: 'stop_sequence' });
    expect(api.calls[1].body.messages.at(-1).role).toBe('assistant');
    expect(await run.send('Go on', { say: 'Third.' })).toBe('done');
  });

  test.each(['{"query": ', '[1]', 'null'])('OpenAI runs nothing for the tool input %s', async (input) => {
    const run = await start('gpt-6.1-sol');
    await run.send('/crm Go', {
      call: [
        ['lookup', {}],
        ['lookup', input],
      ],
    });
    expect(run.thread.calls[0].reply.note).toMatch(/no JSON object/);
    expect(run.events('tool-end')).toEqual([]);
    expect(await run.send('Go on', { say: 'Fine.' })).toBe('done');
  });

  test('OpenAI names the cause of a response that failed', async () => {
    const run = await start('gpt-6.1-sol');
    await run.send('Go', {
      extra: { status: 'failed', error: { code: 'invalid_prompt', message: 'Flagged.' } },
    });
    expect(run.thread.calls[0].failure).toMatchObject({
      kind: 'request',
      detail: 'invalid_prompt: Flagged.',
    });
  });

  test('OpenAI stores nothing, and gets phases back but no reasoning of another model', async () => {
    const run = await start('gpt-6.1-sol');
    await run.send('Go', { say: 'Reading.', call: [read('crm')] }, { say: 'Done.' });
    run.choose({ model: 'gpt-4.1' });
    await run.send('Go on', { say: 'Fine.' });
    const { store, input } = api.calls.at(-1).body;
    expect(store).toBe(false);
    expect(input.flatMap(({ phase }) => phase ?? [])).toEqual(['commentary', 'final_answer']);
    expect(input.filter(({ id }) => id)).toEqual([]);
  });
});
