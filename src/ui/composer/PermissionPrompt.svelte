<script lang="ts">
  import { app } from '../state/app.svelte.ts';

  const pending = $derived(app.session.permissions.pending);
</script>

{#if pending}
  {const { permission, answer } = $derived(pending)}
  <div class="notice" data-kind="warning" role="alertdialog" aria-label="Permission">
    {#if permission.kind === 'mcp'}
      <p>Run <b>{permission.tool}</b> on the server <b>{permission.server}</b>? It may have real effects.</p>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <pre class="exact-text" tabindex="0">{JSON.stringify(permission.input, null, 2)}</pre>
    {:else}
      <p>
        The script needs <b>{permission.names.join(', ')}</b>. Download from {permission.origin}? The script
        itself stays offline.
      </p>
    {/if}
    <div class="row wrap">
      <button class="button primary small" onclick={() => answer('once')}>Allow once</button>
      <button class="button small" onclick={() => answer('thread')}>Allow for this thread</button>
      <button class="button small" onclick={() => answer('deny')}>Deny</button>
    </div>
  </div>
{/if}

<style>
  pre {
    flex-basis: 100%;
    max-height: 9em;
    background: var(--surface);
  }
</style>
