<script lang="ts">
  import CloudCheck from '@lucide/svelte/icons/cloud-check';
  import CloudDownload from '@lucide/svelte/icons/cloud-download';
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import { onMount } from 'svelte';
  import { online } from 'svelte/reactivity/window';

  const WHAT_WORKS =
    'The app, its lessons and the story work with no network. Python does once it has been used.';
  const STATES = {
    ready: { icon: CloudCheck, label: 'Ready for offline use', detail: WHAT_WORKS },
    offline: { icon: CloudOff, label: 'No network, still working', detail: WHAT_WORKS },
    update: {
      icon: CloudDownload,
      label: 'Reload for an update',
      detail: 'A new version is saved. It starts when you reload with no other Skillscope tab open.',
    },
  };
  let isSaved = $state(false);
  let hasUpdate = $state(false);
  const shown = $derived(STATES[hasUpdate ? 'update' : online.current ? 'ready' : 'offline']);

  async function register(): Promise<void> {
    const registration = await navigator.serviceWorker.register('./sw.js');
    const look = (): void => {
      const { installing, waiting, active } = registration;
      isSaved = active?.state === 'activated';
      hasUpdate = isSaved && waiting !== null;
      for (const worker of [installing, waiting, active]) worker?.addEventListener('statechange', look);
    };
    registration.addEventListener('updatefound', look);
    look();
  }

  // Where the browser refuses a worker, the app works as before and claims nothing.
  onMount(() => void register().catch(() => (isSaved = false)));
</script>

<p class="row muted small" role="status" title={isSaved ? shown.detail : undefined}>
  {#if isSaved}
    <shown.icon /><span class="label">{shown.label}</span>
    <span class="visually-hidden">{shown.detail}</span>
  {/if}
</p>

<style>
  p {
    position: relative;
    gap: 0.35em;
    padding: 0 0.6em;
    white-space: nowrap;
  }
  @media (max-width: 1000px) {
    .label {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
</style>
