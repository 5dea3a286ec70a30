<script lang="ts">
  import { readVersion, type Revision } from '../../agent/files.ts';
  import { changeOf } from '../../evals/report.ts';
  import { decodeText, looksBinary } from '../../skills/text.ts';
  import TextDiff from '../editor/TextDiff.svelte';
  import { app } from '../state/app.svelte.ts';

  const { revision, startsOpen }: { revision: Revision; startsOpen: boolean } = $props();
  let open = $derived(startsOpen);

  const textAt = async (version?: string): Promise<string> =>
    version ? decodeText(await readVersion(app.workspace.files, version)) : '';
</script>

<details bind:open>
  <summary><code>{revision.path}</code> <span class="badge">{changeOf(revision)}</span></summary>
  {#if open}
    {#await Promise.all([textAt(revision.before), textAt(revision.after)]) then [before, after]}
      {#if looksBinary(before) || looksBinary(after)}
        <p class="muted small">This file is not text.</p>
      {:else}
        <TextDiff {before} {after} />
      {/if}
    {/await}
  {/if}
</details>

<style>
  [open] > summary {
    margin-bottom: 0.35em;
  }
</style>
