import OpenAI, { APIConnectionError, APIError } from 'openai';
import { messageOf } from '../../skills/text.ts';
import { connectionTo } from '../connection.ts';
import { adapterFor } from '../live.ts';
import type { Endpoint } from '../provider.ts';
import { toReply } from './reply.ts';
import { toRequest } from './request.ts';

const NOT_FOR_CHAT =
  /embed|image|audio|realtime|tts|whisper|transcribe|moderation|dall-e|sora|davinci|babbage/;

const connect = (endpoint: Endpoint): OpenAI => new OpenAI(connectionTo(endpoint));

/** The SDK hands on a failure inside a stream as an ordinary event. */
const streamError = (error: { code: string | null; message: string } | null): APIError =>
  new APIError(undefined, error ?? undefined, 'The response failed.', undefined);

export const adapter = adapterFor({
  async call(endpoint, prompt, { signal, onText }) {
    const request = { ...toRequest(prompt), stream: true } as const;
    for await (const event of await connect(endpoint).responses.create(request, { signal })) {
      switch (event.type) {
        case 'response.output_text.delta':
          onText?.(event.delta);
          break;
        case 'response.completed':
        case 'response.incomplete':
          return toReply(event.response);
        case 'response.failed':
          throw streamError(event.response.error);
        case 'error':
          throw streamError(event);
      }
    }
    throw new Error('The stream ended before the response did.');
  },

  async countTokens(endpoint, prompt) {
    const { model, tools, input } = toRequest(prompt);
    return (await connect(endpoint).responses.inputTokens.count({ model, tools, input })).input_tokens;
  },

  async listModels(endpoint) {
    const { data } = await connect(endpoint).models.list();
    return data
      .toSorted((a, b) => b.created - a.created)
      .map(({ id }) => id)
      .filter((id) => !NOT_FOR_CHAT.test(id));
  },

  toFault(error) {
    if (!(error instanceof APIError)) return { reached: true, detail: messageOf(error) };
    const { message } = (error.error ?? {}) as { message?: unknown };
    return {
      reached: !(error instanceof APIConnectionError),
      status: error.status as number | undefined,
      detail: typeof message === 'string' ? `${error.code ?? error.type}: ${message}` : error.message,
    };
  },
});
