// A strict stand-in for the Messages API, on loopback.
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { CORS, listen } from './loopback.ts';
import {
  bindsThinking,
  countTokens,
  faultsIn,
  promptCache,
  sign,
  unboundThinking,
} from './messages-rules.ts';

export const KEY = 'sk-test-0123456789-never-stored';

export interface FakeReply {
  say?: string;
  call?: [string, object][];
  /** A stop reason in place of `end_turn` or `tool_use`. */
  stop?: string;
  /** An error with this message, as `status` (400 unless given). The SDK is told not to retry unless `retry` is set. */
  fail?: string;
  status?: number;
  retry?: boolean;
  /** The stream breaks off halfway: by closing, by an error event, or by going silent for good. */
  cut?: 'close' | 'error' | 'hang';
  delay?: number;
  /** Merged into the message, for fields such as `diagnostics`. */
  extra?: object;
}

function eventsOf(message) {
  const halves = (whole) => [whole.slice(0, whole.length >> 1), whole.slice(whole.length >> 1)];
  const blocks = message.content.flatMap((block, index) => {
    const [empty, deltas] = {
      thinking: () => [{ signature: '' }, [{ type: 'signature_delta', signature: block.signature }]],
      text: () => [{ text: '' }, halves(block.text).map((text) => ({ type: 'text_delta', text }))],
      tool_use: () => [
        { input: {} },
        halves(JSON.stringify(block.input)).map((partial_json) => ({
          type: 'input_json_delta',
          partial_json,
        })),
      ],
    }[block.type]();
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ];
  });
  const { stop_reason, stop_details, usage } = message;
  return [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason, stop_details, stop_sequence: null }, usage },
    { type: 'message_stop' },
  ];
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
  const cache = promptCache();
  let resuming = false;

  const server = await listen(async (request, response) => {
    const arrived = performance.now();
    const send = (status, body, headers = {}) =>
      response
        .writeHead(status, { ...CORS, 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(body));
    const refuse = (status, message, retry = false) =>
      send(
        status,
        { type: 'error', error: { type: 'api_error', message } },
        {
          'x-should-retry': String(retry),
          'access-control-expose-headers': 'x-should-retry',
        },
      );

    const path = request.url.split('?')[0];
    if (request.method === 'OPTIONS') return response.writeHead(204, CORS).end();
    const { authorization } = request.headers;
    if (authorization !== `Bearer ${KEY}`) return refuse(401, `invalid key: ${authorization}`);
    if (path === '/v1/models') return send(200, { data: api.models.map((id) => ({ id })), has_more: false });
    const raw = await text(request).catch(() => undefined);
    if (raw === undefined) return;
    const body = JSON.parse(raw);
    const counting = path === '/v1/messages/count_tokens';
    if (!counting && path !== '/v1/messages') return refuse(404, path);

    const [fault] = strict ? faultsIn(body, request.headers['anthropic-beta'] ?? '', { resuming }) : [];
    const reply = fault || counting ? {} : (replies.shift() ?? api.respond?.(body));
    const problem =
      fault ??
      (!reply
        ? 'one call more than the test has replies for'
        : !counting && !body.max_tokens && 'no max_tokens');
    if (problem) return (faults.push(`call ${calls.length + 1}: ${problem}`), refuse(400, problem));
    if (counting) return send(200, { input_tokens: countTokens(body) });

    const record = { body, raw, headers: request.headers, reply, arrived, answered: 0, usage: undefined };
    const id = calls.push(record);
    if (reply.delay) await sleep(reply.delay);
    if (reply.fail) return refuse(reply.status ?? 400, reply.fail, reply.retry);
    if (!reply.cut) resuming = reply.stop === 'pause_turn';

    record.usage = { ...(strict ? cache(body) : { input_tokens: raw.length >> 2 }), output_tokens: 20 };
    const message = {
      id: `msg_${id}`,
      type: 'message',
      role: 'assistant',
      model: body.model,
      content: [
        ...(thinking && bindsThinking(body.model)
          ? [{ type: 'thinking', thinking: '', signature: sign(body) }]
          : []),
        ...(reply.say ? [{ type: 'text', text: reply.say }] : []),
        ...(reply.call ?? []).map(([name, input], index) => ({
          type: 'tool_use',
          id: `toolu_${id}_${index}`,
          name,
          input,
        })),
      ],
      stop_reason: reply.stop ?? (reply.call ? 'tool_use' : 'end_turn'),
      usage: record.usage,
      input_transformations: strict ? unboundThinking(body) : [],
      ...reply.extra,
    };
    if (!body.stream) send(200, message);
    else {
      const events = eventsOf(message);
      const error =
        reply.cut === 'error'
          ? [{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }]
          : [];
      response.writeHead(200, { ...CORS, 'content-type': 'text/event-stream' });
      response.write(
        toSse(reply.cut ? [...events.slice(0, Math.max(1, events.length - 4)), ...error] : events),
      );
      if (reply.cut !== 'hang') response.end();
    }
    record.answered = performance.now();
  });

  const api = {
    ...server,
    replies,
    calls,
    faults,
    models: [] as string[],
    respond: undefined as ((body) => FakeReply) | undefined,
  };
  return api;
}

export type FakeApi = Awaited<ReturnType<typeof startFakeApi>>;
