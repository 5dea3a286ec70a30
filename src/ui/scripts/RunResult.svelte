<script lang="ts">
  import { plural } from '../../skills/text.ts';
  import type { CommandResult } from '../../tools/sandbox/run-command.ts';
  import { app } from '../state/app.svelte.ts';

  const MOST_FILES = 8;

  const { result }: { result: CommandResult } = $props();
  const { stdout, stderr, exitCode, revisions } = $derived(result);
</script>

<div class="summary">
  <span class="badge" data-kind={exitCode === 0 ? 'good' : 'danger'}>Exit code {exitCode}</span>
  {#if !stdout && !stderr}<span>No output.</span>{/if}
  {#each revisions.slice(0, MOST_FILES) as { path, after } (path)}
    {#if after}
      <span>Wrote <button class="link" onclick={() => app.selection.openFile(path)}>{path}</button></span>
    {:else}
      <span>Deleted {path}</span>
    {/if}
  {/each}
  {#if revisions.length > MOST_FILES}<span>
      and {plural(revisions.length - MOST_FILES, 'more file')}
    </span>{/if}
</div>
{#if stdout || stderr}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <pre class="exact-text" tabindex="0" aria-live="off">{stdout}<span>{stderr}</span></pre>
{/if}

<style>
  .summary {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0.2em 0.8em;
    color: var(--muted);
    font-size: var(--small);
    overflow-wrap: anywhere;
  }
  pre {
    max-height: 22vh;
    margin-top: 0.5em;
    overflow: auto;

    span {
      display: block;
      color: var(--danger);
    }
  }
</style>
