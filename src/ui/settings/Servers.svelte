<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import type { McpServer } from '../../tools/mcp/server.ts';
  import { mcp } from '../state/mcp.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import ServerCard from './ServerCard.svelte';
  import ServerForm from './ServerForm.svelte';

  let editing = $state.raw<McpServer | 'new'>();
  let addButton = $state<HTMLElement>();

  /** The control that had the focus is about to go. */
  async function finish(): Promise<void> {
    editing = undefined;
    await tick();
    addButton?.focus();
  }
</script>

<p class="muted small">
  Real tools over Streamable HTTP. They stay hidden until a skill discloses them, and each call asks you
  first.
</p>
{#each preferences.servers as server (server.name)}
  <div class="card stack" role="group" aria-label="Server {server.name}">
    {#if editing === server}
      <ServerForm old={server} onclose={finish} />
    {:else}
      <ServerCard
        {server}
        onedit={() => (editing = server)}
        onremove={() => Promise.all([mcp.remove(server), finish()])}
      />
    {/if}
  </div>
{/each}
{#if editing === 'new'}
  <div class="card"><ServerForm onclose={finish} /></div>
{:else}
  <div>
    <button class="button small" bind:this={addButton} onclick={() => (editing = 'new')}>
      <Plus />Add a server
    </button>
  </div>
{/if}

<style>
  .card {
    gap: 0.45em;
    padding: 0.7em 0.85em;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
