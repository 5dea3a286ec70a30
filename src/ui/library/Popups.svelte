<script lang="ts">
  import NameDialog from '../kit/NameDialog.svelte';
  import OpenMenu from '../kit/OpenMenu.svelte';
  import { app } from '../state/app.svelte.ts';
  import FindDialog from './FindDialog.svelte';
  import HistoryDialog from './HistoryDialog.svelte';
  import { libraryOf } from './library.svelte.ts';
  import { groupsOf } from './menus.ts';

  const library = libraryOf(app.workspace);
  const onclose = (): void => (library.dialog = undefined);
</script>

<!-- Each block keeps its value while it is being taken down, which a prop read from `library` would not. -->
{#each library.menu ? [library.menu] : [] as menu (menu)}
  <OpenMenu anchor={menu.anchor} groups={groupsOf(menu)} onclose={() => (library.menu = undefined)} />
{/each}
{#each library.dialog ? [library.dialog] : [] as dialog (dialog)}
  {#if dialog.kind === 'name'}
    <NameDialog request={dialog.request} {onclose} />
  {:else if dialog.kind === 'find'}
    <FindDialog {onclose} />
  {:else}
    <HistoryDialog path={dialog.path} {onclose} />
  {/if}
{/each}
