<script lang="ts">
  import { createEmptyWorkspace, renameWorkspace } from '../../workspace/naming.ts';
  import { saveEdits } from '../editor/pending-edits.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import { Task } from '../transfer/task.svelte.ts';

  const isNew = app.dialog?.kind === 'name-workspace' && app.dialog.isNew;
  const form = $props.id();
  const task = new Task();
  let name = $state(isNew ? '' : app.workspace.name);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void task.run('Saving', async () => {
      await saveEdits();
      if (isNew) await app.openWorkspace((await createEmptyWorkspace(app.store, name.trim())).id);
      else await renameWorkspace(app.store, app.workspace.stored, name.trim());
      app.closeDialog();
    });
  }
</script>

<Dialog
  title={isNew ? 'New workspace' : 'Rename workspace'}
  description={isNew ? 'A workspace has its own skills, tools and threads.' : undefined}
  onclose={app.closeDialog}
>
  <form id={form} {onsubmit}>
    <label class="field">
      <span>Workspace name</span>
      <input
        class="input"
        maxlength="100"
        bind:value={name}
        onfocus={(event) => event.currentTarget.select()}
      />
    </label>
  </form>
  {#if task.error}<p class="notice" data-kind="danger" role="alert">{task.error}</p>{/if}

  {#snippet footer()}
    <button class="button" onclick={app.closeDialog}>Cancel</button>
    <button class="button primary" {form} disabled={!name.trim() || task.running}>
      {isNew ? 'Create' : 'Rename'}
    </button>
  {/snippet}
</Dialog>
