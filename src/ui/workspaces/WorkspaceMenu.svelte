<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { WorkspaceInfo } from '../../workspace/store.ts';
  import { app } from '../state/app.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';

  let workspaces = $state.raw<WorkspaceInfo[]>([]);
  let anchor = $state<HTMLElement>();

  /** Missing while a lesson shows a workspace of its own. */
  const listed = $derived(workspaces.find(({ id }) => id === app.workspace.id));
  const ownName = $derived(app.workspace.snapshot.settings.name);

  async function list(): Promise<void> {
    const latest = await app.store.list();
    const before = listed;
    workspaces = latest;
    if (!before || listed) return;
    app.closeDialog();
    toasts.show(`Deleted ${before.name}.`);
    await app.openLastWorkspace();
  }

  $effect(() => {
    void list();
    return app.store.subscribe(list);
  });

  // The list names workspaces that are not open, so it follows the name in agent.yaml.
  $effect(() => {
    if (listed && ownName && listed.name !== ownName) app.store.rename(listed.id, ownName).catch(toasts.fail);
  });
</script>

<button
  class="button ghost"
  aria-haspopup="menu"
  aria-expanded={Boolean(anchor)}
  onclick={(event) => (anchor = event.currentTarget)}
>
  <span class="visually-hidden">Workspace:</span>
  <span class="truncate">{ownName || listed?.name || app.workspace.name}</span>
  <ChevronDown />
</button>

{#if anchor}
  {#await Promise.all( [import('../kit/OpenMenu.svelte'), import('./menu.ts')] ) then [{ default: OpenMenu }, { workspaceMenu }]}
    <OpenMenu {anchor} groups={workspaceMenu(workspaces)} onclose={() => (anchor = undefined)} />
  {/await}
{/if}

<style>
  button {
    flex: 0 1 auto;
    min-width: 0;
  }
</style>
