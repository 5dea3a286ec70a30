import Anthropic, { APIConnectionError, APIError } from '@anthropic-ai/sdk';
import { messageOf } from '../../skills/text.ts';
import { connectionTo } from '../connection.ts';
import { adapterFor } from '../live.ts';
import type { Endpoint } from '../provider.ts';
import { toReply } from './reply.ts';
import { toRequest } from './request.ts';

const connect = (endpoint: Endpoint): Anthropic =>
  new Anthropic({ ...connectionTo(endpoint), authToken: null });

export const adapter = adapterFor({
  call(endpoint, prompt, { signal, onText }) {
    const stream = connect(endpoint).beta.messages.stream(toRequest(prompt), { signal });
    if (onText) stream.on('text', (delta) => onText(delta));
    let answered = false;
    stream.on('connect', () => (answered = true));
    return stream.finalMessage().then(toReply, (error: unknown) => {
      // The SDK has one error for a connection that never opened and for one that broke off.
      throw answered && error instanceof APIConnectionError ? new Error(error.message) : error;
    });
  },

  async countTokens(endpoint, prompt) {
    const { model, betas, thinking, tools, system, messages } = toRequest(prompt);
    const counted = { model, betas, thinking, tools, system, messages };
    return (await connect(endpoint).beta.messages.countTokens(counted)).input_tokens;
  },

  async listModels(endpoint) {
    const { data } = await connect(endpoint).models.list({ limit: 1000 });
    return data.map(({ id }) => id);
  },

  toFault(error) {
    if (!(error instanceof APIError)) return { reached: true, detail: messageOf(error) };
    const body = (error.error as { error?: { type?: string; message?: string } } | undefined)?.error;
    return {
      reached: !(error instanceof APIConnectionError),
      status: error.status as number | undefined,
      detail: body?.message ? `${body.type}: ${body.message}` : error.message,
    };
  },
});
