import type { Prompt } from '../agent/layers.ts';
import type { Model, ModelSetup, Provider } from '../agent/model.ts';

export interface Endpoint {
  baseUrl: string;
  apiKey: string;
}

/** What each provider's folder offers. It brings the provider's SDK, so it loads only when a key is used. */
export interface Adapter {
  createModel(setup: ModelSetup, endpoint: Endpoint): Model;
  listModels(endpoint: Endpoint): Promise<string[]>;
}

interface ProviderEntry {
  name: string;
  baseUrl: string;
  loadAdapter(): Promise<Adapter>;
  /** The request as it is, or would be, sent. It holds no key. */
  rawRequest(prompt: Prompt): Promise<object>;
}

export const PROVIDERS: Record<Provider, ProviderEntry> = {
  anthropic: {
    name: 'Anthropic',
    baseUrl: 'https://api.anthropic.com',
    loadAdapter: async () => (await import('./anthropic/adapter.ts')).adapter,
    rawRequest: async (prompt) => ({
      ...(await import('./anthropic/request.ts')).toRequest(prompt),
      stream: true,
    }),
  },
  openai: {
    name: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    loadAdapter: async () => (await import('./openai/adapter.ts')).adapter,
    rawRequest: async (prompt) => ({
      ...(await import('./openai/request.ts')).toRequest(prompt),
      stream: true,
    }),
  },
};
