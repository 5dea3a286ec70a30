<script lang="ts">
  import type { Revision } from '../../agent/files.ts';
  import { changeOf } from '../../evals/report.ts';
  import VersionDiff from '../editor/VersionDiff.svelte';

  const { revision, startsOpen }: { revision: Revision; startsOpen: boolean } = $props();
  let open = $derived(startsOpen);
</script>

<details bind:open>
  <summary><code>{revision.path}</code> <span class="badge">{changeOf(revision)}</span></summary>
  {#if open}
    <VersionDiff before={revision.before} after={revision.after} />
  {/if}
</details>

<style>
  [open] > summary {
    margin-bottom: 0.35em;
  }
</style>
