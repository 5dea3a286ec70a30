<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import type { Action } from '../../lessons/lesson.ts';
  import { baseName, folderOf, isSkillFile } from '../../skills/paths.ts';
  import TextDiff from '../editor/TextDiff.svelte';

  interface Props {
    action: Action;
    /** The lesson's files as it began. */
    files: Record<string, string>;
    disabled: boolean;
    onact: () => void;
    onopen: (path: string) => void;
  }

  const { action, files, disabled, onact, onopen }: Props = $props();

  const label = $derived.by(() => {
    if (action.kind === 'send') return 'Ask this';
    if (action.kind === 'open') return `Open ${baseName(action.path)}`;
    if (action.kind === 'test') return 'Open Tests';
    return action.kind === 'refresh' ? 'Refresh for me' : action.label;
  });
  /** A deleted skill is named once, however many files it had. */
  const changes = $derived(
    action.kind === 'change'
      ? Object.entries(action.files).filter(([path, text]) => text !== null || isSkillFile(path))
      : [],
  );
  const nameOf = (path: string): string => baseName(isSkillFile(path) ? folderOf(path) : path);
</script>

{#if action.kind === 'send'}<p class="message" data-kind="conversation">{action.message}</p>{/if}
{#each changes as [path, after] (path)}
  {const before = $derived(files[path])}
  <div class="change small">
    {#if before === undefined || after === null}
      <p>{after === null ? 'Delete' : 'Add'} <code>{nameOf(path)}</code></p>
    {:else}
      <p>Edit <button class="link" onclick={() => onopen(path)}>{nameOf(path)}</button></p>
      <TextDiff {before} {after} />
    {/if}
  </div>
{/each}
<button class="button primary" {disabled} onclick={onact}>
  {#if action.kind === 'send'}<ArrowUp />{/if}{label}
</button>

<style>
  .message {
    padding: 0.45em 0.75em;
    border: 1px solid color-mix(in srgb, var(--kind) 30%, transparent);
    border-radius: 12px;
    background: var(--tint);
  }
  .change {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.25em;
  }
  /* There is no room here for the unchanged lines around a change. */
  .change :global(.line:not([data-kind])) {
    display: none;
  }
  .button {
    justify-self: start;
  }
</style>
