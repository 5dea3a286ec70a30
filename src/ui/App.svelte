<script lang="ts">
  import Learn from './learn/Learn.svelte';
  import { STORY_PATH } from './present/present-menu.ts';
  import Dialogs from './shell/Dialogs.svelte';
  import Header from './shell/Header.svelte';
  import Toasts from './shell/Toasts.svelte';
  import Workbench from './shell/Workbench.svelte';
  import { app } from './state/app.svelte.ts';
  import { preferences } from './state/preferences.svelte.ts';
  import { route } from './state/route.svelte.ts';
  import { toasts } from './state/toasts.svelte.ts';
  import Importer from './transfer/Importer.svelte';

  $effect(() => {
    document.documentElement.dataset.theme = preferences.theme;
  });
</script>

<svelte:window onunhandledrejection={(event) => toasts.fail(event.reason)} />

<div class="app">
  <Header />
  <main>
    {#if !app.store.durable}
      <p class="notice" data-kind="warning" role="status">
        This browser blocks storage, so your work lasts only as long as this tab. Export the workspace to keep
        it.
      </p>
    {/if}
    <Learn>
      {#key app.workspace}<Workbench />{/key}
    </Learn>
    <Importer />
    <Toasts />
  </main>
</div>
<Dialogs />
{#if route.path === STORY_PATH}
  {#await import('./present/Story.svelte') then { default: Story }}<Story />{/await}
{/if}

<style>
  .app {
    display: flex;
    flex-direction: column;
    height: 100dvh;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 8px;
    min-height: 0;
    padding: 0 8px 8px;
  }
</style>
