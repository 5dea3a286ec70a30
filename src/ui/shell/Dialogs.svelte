<script lang="ts">
  import type { Component } from 'svelte';
  import { app, type OpenDialog } from '../state/app.svelte.ts';

  /** Each dialog loads when it is first opened, and reads what it needs from `app.dialog`. */
  const DIALOGS: Partial<Record<OpenDialog['kind'], () => Promise<{ default: Component }>>> = {
    compare: () => import('../compare/CompareDialog.svelte'),
    attempts: () => import('../attempts/AttemptsDialog.svelte'),
    rerun: () => import('../attempts/RerunDialog.svelte'),
    settings: () => import('../settings/SettingsDialog.svelte'),
  };
</script>

{#if app.dialog}
  {#await DIALOGS[app.dialog.kind]?.() then loaded}
    {#if loaded}<loaded.default />{/if}
  {/await}
{/if}
