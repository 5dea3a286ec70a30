import type { Model, Provider } from '../agent/model.ts';
import { setupOf, type ModelFacts } from './facts.ts';
import { PROVIDERS, type Endpoint } from './provider.ts';

export type Endpoints = Partial<Record<Provider, Endpoint>>;

/** The model itself where its provider has a key, and otherwise the offline model in its place. */
export async function connectModel(facts: ModelFacts, endpoints: Endpoints): Promise<Model> {
  const endpoint = endpoints[facts.provider];
  if (endpoint?.apiKey) {
    return (await PROVIDERS[facts.provider].loadAdapter()).createModel(setupOf(facts), endpoint);
  }
  const { offlineModel } = await import('./offline/model.ts');
  return offlineModel(setupOf(facts));
}
