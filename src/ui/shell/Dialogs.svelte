<script lang="ts">
  import type { Component } from 'svelte';
  import { app, type OpenDialog } from '../state/app.svelte.ts';

  /** Each dialog loads when it is first opened, and reads what it needs from `app.dialog`. */
  const DIALOGS: Record<OpenDialog['kind'], () => Promise<{ default: Component }>> = {
    learn: () => import('../learn/LearnDialog.svelte'),
    'be-the-model': () => import('../be-the-model/BeTheModel.svelte'),
    compare: () => import('../compare/CompareDialog.svelte'),
    attempts: () => import('../attempts/AttemptsDialog.svelte'),
    tests: () => import('../tests/TestsDialog.svelte'),
    'add-query': () => import('../tests/AddQueryDialog.svelte'),
    rerun: () => import('../attempts/RerunDialog.svelte'),
    import: () => import('../transfer/ImportDialog.svelte'),
    export: () => import('../transfer/ExportDialog.svelte'),
    'name-workspace': () => import('../workspaces/NameWorkspace.svelte'),
    'delete-workspace': () => import('../workspaces/DeleteDialog.svelte'),
    present: () => import('../present/PresentOpenThread.svelte'),
    share: () => import('../share/ShareDialog.svelte'),
    settings: () => import('../settings/SettingsDialog.svelte'),
  };
</script>

{#if app.dialog}
  {#await DIALOGS[app.dialog.kind]() then { default: Open }}<Open />{/await}
{/if}
