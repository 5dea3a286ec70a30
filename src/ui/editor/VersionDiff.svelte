<script lang="ts">
  import { readVersion } from '../../agent/files.ts';
  import { decodeText, looksBinary } from '../../skills/text.ts';
  import { app } from '../state/app.svelte.ts';
  import TextDiff from './TextDiff.svelte';

  /** Two stored versions of a file. A missing one counts as empty. */
  const { before, after }: { before?: string; after?: string } = $props();

  const MAX_COMPARED_BYTES = 2_000_000;

  /** Nothing, for bytes that are not text that can be compared. */
  async function textOf(version: string | undefined): Promise<string | undefined> {
    const bytes = version ? await readVersion(app.workspace.files, version) : new Uint8Array();
    const text = bytes.length > MAX_COMPARED_BYTES ? undefined : decodeText(bytes);
    return text === undefined || looksBinary(text) ? undefined : text;
  }
</script>

{#await Promise.all([textOf(before), textOf(after)]) then [before, after]}
  {#if before === undefined || after === undefined}
    <p class="muted">This file is not text, or is over 2 MB, so it cannot be compared.</p>
  {:else}
    <TextDiff {before} {after} />
  {/if}
{/await}
