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

export const PROVIDERS: Partial<Record<Provider, ProviderEntry>> = {
  anthropic: {
    name: 'Anthropic',
    baseUrl: 'https://api.anthropic.com',
    loadAdapter: () => import('./anthropic/adapter.ts'),
    rawRequest: async (prompt) => ({
      ...(await import('./anthropic/request.ts')).toRequest(prompt),
      stream: true,
    }),
  },
};
