import type { Provider } from '../../agent/model.ts';
import type { Tool } from '../../agent/tool.ts';
import type { Endpoints } from '../../models/connect.ts';
import { factsLookup, type FactOverrides } from '../../models/facts.ts';
import { PROVIDERS, type Endpoint } from '../../models/provider.ts';
import { recall, remember } from './remembered.ts';

export type Theme = 'system' | 'light' | 'dark';

/** What belongs to this browser rather than to a workspace. None of it is ever exported. */
class Preferences {
  // A key is only ever stored and replaced together with its URL, so it cannot end up at another endpoint.
  #endpoints = $state.raw<Endpoints>(recall('endpoints', 'sessionStorage') ?? recall('endpoints') ?? {});
  #remembersKeys = $state(recall<boolean>('remembers-keys') ?? false);
  #overrides = $state.raw<FactOverrides>(recall('model-facts') ?? {});
  #theme = $state<Theme>(recall('theme') ?? 'system');
  readonly facts = $derived(factsLookup(this.#overrides));
  /** The tools of connected MCP servers. */
  extraTools = $state.raw<readonly Tool[]>([]);

  get endpoints(): Endpoints {
    return this.#endpoints;
  }

  endpoint(provider: Provider): Endpoint {
    return this.#endpoints[provider] ?? { baseUrl: PROVIDERS[provider].baseUrl, apiKey: '' };
  }

  setBaseUrl(provider: Provider, baseUrl: string): void {
    if (baseUrl !== this.endpoint(provider).baseUrl)
      this.#store({ ...this.#endpoints, [provider]: { baseUrl, apiKey: '' } });
  }

  setKey(provider: Provider, apiKey: string): void {
    this.#store({ ...this.#endpoints, [provider]: { ...this.endpoint(provider), apiKey } });
  }

  hasKeyFor(model: string): boolean {
    return this.endpoint(this.facts(model).provider).apiKey !== '';
  }

  get remembersKeys(): boolean {
    return this.#remembersKeys;
  }

  set remembersKeys(value: boolean) {
    remember('remembers-keys', (this.#remembersKeys = value));
    this.#store(this.#endpoints);
  }

  get overrides(): FactOverrides {
    return this.#overrides;
  }

  set overrides(value: FactOverrides) {
    remember('model-facts', (this.#overrides = value));
  }

  get theme(): Theme {
    return this.#theme;
  }

  set theme(value: Theme) {
    remember('theme', (this.#theme = value));
  }

  #store(endpoints: Endpoints): void {
    this.#endpoints = endpoints;
    const withoutKeys = Object.entries(endpoints).map(([provider, endpoint]) => [
      provider,
      { ...endpoint, apiKey: '' },
    ]);
    remember('endpoints', endpoints, 'sessionStorage');
    remember('endpoints', this.#remembersKeys ? endpoints : Object.fromEntries(withoutKeys));
  }
}

export const preferences = new Preferences();
