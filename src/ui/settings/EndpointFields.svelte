<script lang="ts">
  import type { Provider } from '../../agent/model.ts';
  import { isWebUrl } from '../../skills/text.ts';
  import { preferences } from '../state/preferences.svelte.ts';

  /** `prefix` tells these fields from another provider's. */
  const { provider, prefix = '' }: { provider: Provider; prefix?: string } = $props();
  const { baseUrl, apiKey } = $derived(preferences.endpoint(provider));
  // With no URL an SDK would fall back on its own, and send the key there.
  const isUrl = $derived(isWebUrl(baseUrl));
</script>

<label class="field">
  <span>{prefix ? `${prefix} base URL` : 'Base URL'}</span>
  <input
    class="input"
    type="url"
    spellcheck="false"
    aria-invalid={!isUrl}
    bind:value={() => baseUrl, (url) => preferences.setBaseUrl(provider, url.trim())}
  />
</label>
<label class="field">
  <span>{prefix ? `${prefix} API key` : 'API key'}</span>
  <input
    class="input"
    type="password"
    autocomplete="off"
    disabled={!isUrl}
    bind:value={() => apiKey, (key) => preferences.setKey(provider, key.trim())}
  />
</label>
<p class="muted small">
  {#if isUrl}
    The key goes straight from this page to {new URL(baseUrl).host}, and nowhere else. Changing the URL clears
    it. With no key, the offline model answers.
  {:else}
    Enter a full URL, starting with https://, before the key.
  {/if}
</p>
