<script lang="ts">
  import { untrack } from 'svelte';
  import { findServerFault, type McpServer } from '../../tools/mcp/server.ts';
  import { mcp } from '../state/mcp.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';

  /** `old` is the server to change. Without it, one is added. */
  const { old, onclose }: { old?: McpServer; onclose: () => void } = $props();
  const first = untrack(() => old);
  let name = $state(first?.name ?? '');
  let url = $state(first?.url ?? '');
  let token = $state(first?.token ?? '');
  let fault = $state<string>();

  function setUrl(value: string): void {
    url = value;
    if (token === first?.token) token = '';
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const server = { name: name.trim(), url: url.trim(), token: token.trim().replace(/^Bearer\s+/i, '') };
    fault = findServerFault(
      server,
      preferences.servers.filter((other) => other !== old),
    );
    if (fault) return;
    void mcp.save(server, old);
    onclose();
  }
</script>

<form class="stack" novalidate onsubmit={submit}>
  <div class="fields">
    <label class="field">
      <span>Server name</span>
      <input
        class="input"
        placeholder="tracker"
        spellcheck="false"
        autocapitalize="off"
        bind:value={name}
        {@attach (input) => input.focus()}
      />
    </label>
    <label class="field">
      <span>Server URL</span>
      <input
        class="input"
        type="url"
        placeholder="https://example.com/mcp"
        spellcheck="false"
        bind:value={() => url, setUrl}
      />
    </label>
  </div>
  <label class="field">
    <span>Bearer token</span>
    <input
      class="input"
      type="password"
      placeholder="Only if the server needs one"
      autocomplete="off"
      bind:value={token}
    />
  </label>
  {#if fault}<p class="notice small" data-kind="danger" role="alert">{fault}</p>{/if}
  <div class="row wrap">
    <p class="grow muted small">The token goes to this URL, and nowhere else.</p>
    <button class="button small" type="button" onclick={onclose}>Cancel</button>
    <button class="button primary small">Connect</button>
  </div>
</form>

<style>
  .fields {
    display: flex;
    flex-wrap: wrap;
    gap: 0.6em;
  }
  .fields > * {
    flex: 1 1 8em;
    min-width: 0;
  }
  .fields > :last-child {
    flex: 3 1 15em;
  }
  .grow {
    flex-basis: 12em;
  }
</style>
