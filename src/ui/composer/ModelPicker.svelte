<script lang="ts">
  import type { Provider } from '../../agent/model.ts';
  import { KNOWN_MODELS } from '../../models/facts.ts';
  import { PROVIDERS } from '../../models/provider.ts';
  import { isComposing } from '../kit/composing.ts';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import { STAND_INS } from './stand-ins.ts';

  const { choices } = app.session;
  const OTHER = ' other';
  let typing = $state(false);
  let listed = $state.raw<Partial<Record<Provider, string[]>>>({});

  const providers = Object.keys(PROVIDERS) as Provider[];
  const inSettings = $derived(app.dialog?.kind === 'settings');

  /** An id that the table lacks belongs to whichever endpoint lists it. */
  function providerOf(id: string): Provider {
    const { known, provider } = preferences.facts(id);
    if (known || id === choices.model || listed[provider]?.includes(id)) return provider;
    return providers.find((other) => listed[other]?.includes(id)) ?? provider;
  }

  function modelsOf(provider: Provider): string[] {
    const own = (ids: string[] = []): string[] => ids.filter((id) => providerOf(id) === provider);
    const offered = own(listed[provider]);
    const ids = offered.length > 0 ? offered : own(KNOWN_MODELS.map(({ id }) => id));
    return [...new Set([...ids, ...own([choices.model])])];
  }

  // This also has the SDK loaded by the time of the first message. It waits for Settings to close,
  // so that half a key or half a URL is never sent anywhere.
  $effect(() => {
    if (inSettings) return;
    let current = true;
    listed = {};
    for (const provider of providers) {
      const endpoint = preferences.endpoint(provider);
      if (!endpoint.apiKey) continue;
      PROVIDERS[provider]
        .loadAdapter()
        .then((adapter) => adapter.listModels(endpoint))
        // Many compatible endpoints list no models, and a bad key is reported by the first call.
        .catch((): string[] => [])
        .then((ids) => current && (listed = { ...listed, [provider]: ids }));
    }
    return () => (current = false);
  });

  function choose(value: string): void {
    typing = value === OTHER;
    if (typing || !value.trim()) return;
    choices.standIn = STAND_INS.find(({ label }) => label === value);
    if (choices.standIn) return;
    const id = value.trim();
    const provider = providerOf(id);
    if (provider !== preferences.facts(id).provider) preferences.override(id, { provider });
    choices.pick('model', id);
  }
</script>

{#if typing}
  <input
    class="input small"
    aria-label="Model id"
    placeholder="Model id, then Enter"
    {@attach (input) => input.focus()}
    onblur={(event) => choose(event.currentTarget.value)}
    onkeydown={(event) => event.key === 'Enter' && !isComposing(event) && event.currentTarget.blur()}
  />
{:else}
  <select aria-label="Model" bind:value={() => choices.standIn?.label ?? choices.model, choose}>
    {#each providers as provider (provider)}
      {const hasKey = $derived(preferences.endpoint(provider).apiKey !== '')}
      <optgroup label="{PROVIDERS[provider].name}{hasKey ? '' : ': no key, so the offline model stands in'}">
        {#each modelsOf(provider) as id (id)}<option value={id}>
            {hasKey ? id : `Offline as ${id}`}
          </option>{/each}
      </optgroup>
    {/each}
    <optgroup label="More">
      {#each new Set([...STAND_INS, choices.standIn ?? STAND_INS[0]!]) as { label } (label)}<option>
          {label}
        </option>{/each}
      <option value={OTHER}>Type a model id…</option>
    </optgroup>
  </select>
{/if}
