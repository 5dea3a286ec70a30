// A strict stand-in for Anthropic's Messages API and OpenAI's Responses API, on loopback.
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { messagesDialect } from './fake-messages.ts';
import { responsesDialect } from './fake-responses.ts';
import { CORS, listen } from './loopback.ts';

export const KEY = 'sk-test-0123456789-never-stored';

export interface FakeReply {
  say?: string;
  /** Input that is a string is sent as it is, where the API can. */
  call?: [name: string, input: object | string, id?: string][];
  /** One of the provider's own stop reasons, in place of a normal end. */
  stop?: string;
  /** An error with this message, as `status` (400 unless given). The SDK is told not to retry unless `retry` is set. */
  fail?: string;
  status?: number;
  code?: string;
  retry?: boolean;
  retryAfter?: number;
  /** The stream breaks off halfway: by closing, by a reset, by an error event, or by going silent for good. */
  cut?: 'close' | 'reset' | 'error' | 'hang';
  delay?: number;
  onArrival?: () => void;
  /** Merged into the message, for fields such as `diagnostics`. */
  extra?: object;
}

export const toSse = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

/**
 * Each entry of `replies` answers one call; `respond` computes them instead. `calls` collects the requests,
 * and `faults` the reasons for refusing any. `strict: false` skips the checks and the cache, for timing.
 */
export async function startFakeApi({ thinking = true, strict = true } = {}) {
  const replies: FakeReply[] = [];
  const calls = [];
  const faults: string[] = [];
  const messages = messagesDialect({ thinking, strict });
  const responses = responsesDialect({ thinking, strict, organisation: () => api.organisation });

  const server = await listen(async (request, response) => {
    const arrived = performance.now();
    const { headers } = request;
    const path = request.url.split('?')[0].replace(/^\/v1/, '');
    const dialect = path.startsWith('/responses') ? responses : messages;
    const send = (status, body, more = {}) =>
      response
        .writeHead(status, { ...CORS, 'content-type': 'application/json', ...more })
        .end(JSON.stringify(body));
    const refuse = (status, message, { code, retry = false, retryAfter = 0.001 }: FakeReply = {}) =>
      send(status, dialect.errorBody(message, code), {
        'x-should-retry': String(retry),
        'retry-after': retryAfter,
        'access-control-expose-headers': 'x-should-retry, retry-after',
      });

    if (request.method === 'OPTIONS') return response.writeHead(204, CORS).end();
    const key = headers.authorization?.replace('Bearer ', '');
    if (key !== KEY) return refuse(401, `invalid API key ${key}`);
    if (path === '/models') return send(200, { data: api.models.map((id) => ({ id })), has_more: false });
    const raw = await text(request).catch(() => undefined);
    if (raw === undefined) return;
    const body = JSON.parse(raw);
    const counting = ['/messages/count_tokens', '/responses/input_tokens'].includes(path);
    if (!counting && !['/messages', '/responses'].includes(path)) return refuse(404, path);

    const fault = strict && dialect.findFault(body, headers, counting);
    const unverified = strict && !fault && dialect.unverified?.(body);
    if (unverified) return (api.unverified++, refuse(400, unverified, { code: 'invalid_encrypted_content' }));
    const reply = fault || counting ? {} : (replies.shift() ?? api.respond?.(body));
    const problem = fault || (!reply && 'one call more than the test has replies for');
    if (problem) return (faults.push(`call ${calls.length + 1}: ${problem}`), refuse(400, problem));
    if (counting) return send(200, { input_tokens: dialect.countTokens(body) });

    const record = { body, raw, headers, reply, arrived, answered: 0, usage: undefined };
    const id = calls.push(record);
    reply.onArrival?.();
    if (reply.delay) await sleep(reply.delay);
    if (reply.fail) return refuse(reply.status ?? 400, reply.fail, reply);

    const message = { ...dialect.answer(body, raw, reply, id), ...reply.extra };
    record.usage = message.usage;
    if (!body.stream) send(200, message);
    else {
      const events = dialect.eventsOf(message);
      const kept = reply.cut ? events.slice(0, Math.max(1, events.length - dialect.lostInCut)) : events;
      response.writeHead(200, { ...CORS, 'content-type': 'text/event-stream' });
      response.write(toSse(reply.cut === 'error' ? [...kept, dialect.errorEvent] : kept), () => {
        if (reply.cut === 'reset') response.destroy();
      });
      if (reply.cut !== 'hang' && reply.cut !== 'reset') response.end();
    }
    record.answered = performance.now();
  });

  const api = {
    ...server,
    replies,
    calls,
    faults,
    /** Change it, and earlier reasoning can no longer be verified. `unverified` counts those refusals. */
    organisation: 'first',
    unverified: 0,
    models: [] as string[],
    respond: undefined as ((body) => FakeReply) | undefined,
  };
  return api;
}

export type FakeApi = Awaited<ReturnType<typeof startFakeApi>>;
