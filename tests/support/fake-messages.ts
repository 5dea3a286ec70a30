// How the fake API speaks Anthropic's Messages API.
import {
  bindsThinking,
  countTokens,
  faultsIn,
  promptCache,
  sign,
  unboundThinking,
} from './messages-rules.ts';
import { halves } from './loopback.ts';

function eventsOf(message) {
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

export function messagesDialect({ thinking, strict }) {
  const cache = promptCache();
  const paused = new Set();
  const resumes = (body) =>
    body.messages.at(-1)?.role === 'assistant' &&
    paused.has(sign({ ...body, messages: body.messages.slice(0, -1) }));
  return {
    countTokens,
    eventsOf,
    lostInCut: 4,
    errorEvent: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
    errorBody: (message, type = 'api_error') => ({ type: 'error', error: { type, message } }),
    findFault: (body, headers, counting) =>
      faultsIn(body, headers['anthropic-beta'] ?? '', { resuming: resumes(body) }).next().value ??
      (counting || body.max_tokens ? undefined : 'no max_tokens'),

    answer(body, raw, reply, id) {
      if (['pause_turn', 'compaction'].includes(reply.stop)) paused.add(sign(body));
      return {
        id: `msg_${id}`,
        type: 'message',
        role: 'assistant',
        model: body.model,
        content: [
          ...(thinking && bindsThinking(body.model)
            ? [{ type: 'thinking', thinking: '', signature: sign(body) }]
            : []),
          ...(reply.say ? [{ type: 'text', text: reply.say }] : []),
          ...(reply.call ?? []).map(([name, input, callId], index) => ({
            type: 'tool_use',
            id: callId ?? `toolu_${id}_${index}`,
            name,
            input,
          })),
        ],
        stop_reason: reply.stop ?? (reply.call ? 'tool_use' : 'end_turn'),
        usage: { ...(strict ? cache(body) : { input_tokens: raw.length >> 2 }), output_tokens: 20 },
        input_transformations: strict ? unboundThinking(body) : [],
      };
    },
  };
}
