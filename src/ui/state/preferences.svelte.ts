import type { Provider } from '../../agent/model.ts';
import type { Tool } from '../../agent/tool.ts';
import type { Endpoints } from '../../models/connect.ts';
import { factsLookup, type FactOverrides } from '../../models/facts.ts';
import { PROVIDERS, type Endpoint } from '../../models/provider.ts';
import type { McpServer } from '../../tools/mcp/server.ts';
import { recall, remember } from './remembered.ts';

export type Theme = 'system' | 'light' | 'dark';

/** This tab's copy has the secrets. The device's copy has them only if keys are remembered. */
const recallSecrets = <Value>(key: string): Value | undefined => recall(key, 'sessionStorage') ?? recall(key);

/** What belongs to this browser rather than to a workspace. None of it is ever exported. */
class Preferences {
  // A key is only ever stored and replaced together with its URL, so it cannot end up at another endpoint.
  #endpoints = $state.raw<Endpoints>(recallSecrets('endpoints') ?? {});
  #servers = $state.raw<readonly McpServer[]>(recallSecrets('servers') ?? []);
  #remembersKeys = $state(recall<boolean>('remembers-keys') ?? false);
  #overrides = $state.raw<FactOverrides>(recall('model-facts') ?? {});
  #theme = $state<Theme>(recall('theme') ?? 'system');
  readonly facts = $derived(factsLookup(this.#overrides));
  /** The tools of connected MCP servers. Await `mcp.settled()` before running an agent on them. */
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

  get servers(): readonly McpServer[] {
    return this.#servers;
  }

  /** For `mcp`, which also connects them. */
  set servers(servers: readonly McpServer[]) {
    this.#servers = servers;
    this.#keep(
      'servers',
      servers,
      servers.map((server) => ({ ...server, token: server.token === '' ? '' : null })),
    );
  }

  get remembersKeys(): boolean {
    return this.#remembersKeys;
  }

  set remembersKeys(value: boolean) {
    remember('remembers-keys', (this.#remembersKeys = value));
    this.#store(this.#endpoints);
    this.servers = this.#servers;
  }

  get overrides(): FactOverrides {
    return this.#overrides;
  }

  set overrides(value: FactOverrides) {
    remember('model-facts', (this.#overrides = value));
  }

  override(model: string, change: FactOverrides[string]): void {
    this.overrides = { ...this.#overrides, [model]: { ...this.#overrides[model], ...change } };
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
    this.#keep('endpoints', endpoints, Object.fromEntries(withoutKeys));
  }

  #keep(key: string, value: unknown, withoutSecrets: unknown): void {
    remember(key, value, 'sessionStorage');
    // Read afresh, as another tab may have turned remembering off.
    remember(key, recall('remembers-keys') ? value : withoutSecrets);
  }
}

export const preferences = new Preferences();
