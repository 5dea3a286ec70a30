import Anthropic, { APIConnectionError, APIError } from '@anthropic-ai/sdk';
import type { Model, ModelSetup } from '../../agent/model.ts';
import { messageOf } from '../../skills/text.ts';
import { toModelError, type ApiFault } from '../failure.ts';
import type { Endpoint } from '../provider.ts';
import { toReply } from './reply.ts';
import { toRequest } from './request.ts';

const connect = ({ baseUrl, apiKey }: Endpoint): Anthropic =>
  new Anthropic({
    baseURL: baseUrl,
    apiKey,
    dangerouslyAllowBrowser: true,
    // A browser would carry the key's header along a redirect to another host.
    fetchOptions: { redirect: 'error' },
  });

function toFault(error: unknown): ApiFault {
  if (!(error instanceof APIError)) return { reached: true, detail: messageOf(error) };
  const body = (error.error as { error?: { type?: string; message?: string } } | undefined)?.error;
  const detail = body?.message ? `${body.type}: ${body.message}` : error.message;
  return {
    reached: !(error instanceof APIConnectionError),
    status: error.status as number | undefined,
    detail,
  };
}

const failWith =
  (endpoint: Endpoint) =>
  (error: unknown): never => {
    throw toModelError(toFault(error), endpoint);
  };

export function createModel(setup: ModelSetup, endpoint: Endpoint): Model {
  const { messages } = connect(endpoint).beta;
  return {
    setup,
    source: 'live',
    call(prompt, { signal, onText }) {
      const stream = messages.stream(toRequest(prompt), { signal });
      if (onText) stream.on('text', (delta) => onText(delta));
      return stream.finalMessage().then(toReply, failWith(endpoint));
    },
    countTokens(prompt) {
      const { model, betas, thinking, tools, system, messages: turns } = toRequest(prompt);
      return messages
        .countTokens({ model, betas, thinking, tools, system, messages: turns })
        .then(({ input_tokens }) => input_tokens, failWith(endpoint));
    },
  };
}

export const listModels = (endpoint: Endpoint): Promise<string[]> =>
  connect(endpoint)
    .models.list({ limit: 1000 })
    .then(({ data }) => data.map(({ id }) => id), failWith(endpoint));
