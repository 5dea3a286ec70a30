<script lang="ts">
  import { untrack } from 'svelte';
  import { plural } from '../../skills/text.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import { ImportFlow } from './import-flow.svelte.ts';
  import ImportPreview from './ImportPreview.svelte';
  import ImportSources from './ImportSources.svelte';
  import TaskStatus from './TaskStatus.svelte';

  const flow = new ImportFlow();
  const { task } = flow;
  const source = $derived(app.dialog?.kind === 'import' ? app.dialog.source : undefined);
  let text = $state('');

  $effect(() => {
    if (source) untrack(() => void flow.read(source));
    return task.cancel;
  });

  function focusWhenReady(button: HTMLElement): void {
    // A frame later, as the dialog moves the focus itself when it opens.
    if (!task.running) requestAnimationFrame(() => button.focus());
  }
</script>

<Dialog
  title="Import skills"
  description={flow.found
    ? `Found ${plural(flow.found.skills.length, 'skill')} in ${flow.found.name}. Files are added byte for byte.`
    : 'Your files stay in this browser. Nothing is uploaded.'}
  size={flow.found ? 'wide' : 'narrow'}
  onclose={app.closeDialog}
>
  {#if flow.found}
    <ImportPreview {flow} notes={flow.found.notes} />
  {:else if !task.running}
    <ImportSources bind:text onsubmit={() => flow.read(text)} />
  {/if}
  <TaskStatus {task} outcome="Nothing was imported." />

  {#snippet footer()}
    {#if flow.found}
      <label class="row grow target">
        <span class="muted">Add to</span>
        <select class="input" bind:value={flow.target} disabled={task.running}>
          <option value="this">This workspace</option>
          <option value="new">A new workspace</option>
        </select>
      </label>
    {/if}
    <button class="button" onclick={app.closeDialog}>Cancel</button>
    {#if flow.found}
      <button
        class="button primary"
        disabled={task.running || flow.chosen.length === 0}
        onclick={flow.add}
        {@attach focusWhenReady}
      >
        Add skills
      </button>
    {:else if !task.running}
      <button class="button primary" disabled={!text.trim()} onclick={() => flow.read(text)}>Preview</button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .target {
    white-space: nowrap;

    @media (max-width: 500px) {
      flex-basis: 100%;
    }
  }
</style>
