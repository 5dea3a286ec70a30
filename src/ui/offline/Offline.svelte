<script lang="ts">
  /** Saving the whole app waits until the first screen has had the network and the processor to itself. */
  const DELAY_MS = 2000;
  const later = new Promise((resolve) => setTimeout(resolve, DELAY_MS));
</script>

{#if import.meta.env.PROD}
  {#await later.then(() => import('./OfflineStatus.svelte')).catch(() => undefined) then loaded}
    {#if loaded}<loaded.default />{/if}
  {/await}
{/if}
