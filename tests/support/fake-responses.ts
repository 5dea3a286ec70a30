// How the fake API speaks OpenAI's Responses API.
import { halves } from './loopback.ts';
import { countTokens, faultsIn, hasForeignReasoning, promptCache, reasons, seal } from './responses-rules.ts';

function eventsOf(response) {
  const items = response.output.flatMap((item, output_index) => {
    const at = { output_index, item_id: item.id };
    const [empty, deltas] = {
      reasoning: () => [{}, []],
      message: () => [
        { content: [] },
        item.content.flatMap((part, content_index) => [
          { type: 'response.content_part.added', ...at, content_index, part: { ...part, text: '' } },
          ...halves(part.text ?? part.refusal).map((delta) => ({
            type: `response.${part.type}.delta`,
            ...at,
            content_index,
            delta,
          })),
        ]),
      ],
      function_call: () => [
        { arguments: '' },
        halves(item.arguments).map((delta) => ({
          type: 'response.function_call_arguments.delta',
          ...at,
          delta,
        })),
      ],
    }[item.type]();
    return [
      { type: 'response.output_item.added', output_index, item: { ...item, ...empty } },
      ...deltas,
      { type: 'response.output_item.done', output_index, item },
    ];
  });
  return [
    { type: 'response.created', response: { ...response, status: 'in_progress', output: [], usage: null } },
    ...items,
    { type: `response.${response.status}`, response },
  ].map((event, sequence_number) => ({ ...event, sequence_number }));
}

export function responsesDialect({ thinking, strict, organisation }) {
  const cache = promptCache();
  return {
    countTokens,
    eventsOf,
    lostInCut: 3,
    errorEvent: { type: 'error', code: 'server_error', message: 'The server is overloaded.', param: null },
    errorBody: (message, code = null) => ({
      error: { type: 'invalid_request_error', code, message, param: null },
    }),
    findFault: (body) => faultsIn(body).next().value,
    unverified: (body) =>
      hasForeignReasoning(body, organisation()) && 'The encrypted content could not be verified.',

    answer(body, raw, reply, id) {
      const reasoning = `rs_${id}`;
      const content =
        reply.stop === 'refusal'
          ? [{ type: 'refusal', refusal: reply.say ?? 'No.' }]
          : reply.say && [{ type: 'output_text', text: reply.say, annotations: [] }];
      const incomplete = reply.stop && reply.stop !== 'refusal';
      const encrypted_content = seal(reasoning, body.model, organisation());
      return {
        id: `resp_${id}`,
        object: 'response',
        model: body.model,
        status: incomplete ? 'incomplete' : 'completed',
        incomplete_details: incomplete ? { reason: reply.stop } : null,
        error: null,
        output: [
          thinking &&
            reasons(body.model) && { type: 'reasoning', id: reasoning, summary: [], encrypted_content },
          content && {
            type: 'message',
            id: `msg_${id}`,
            role: 'assistant',
            status: 'completed',
            phase: reply.call ? 'commentary' : 'final_answer',
            content,
          },
          ...(reply.call ?? []).map(([name, input, callId], index) => ({
            type: 'function_call',
            id: `fc_${index}_${id}`,
            call_id: callId ?? `call_${id}_${index}`,
            name,
            arguments: typeof input === 'string' ? input : JSON.stringify(input),
          })),
        ].filter(Boolean),
        usage: { ...(strict ? cache(body) : { input_tokens: raw.length >> 2 }), output_tokens: 20 },
      };
    },
  };
}
