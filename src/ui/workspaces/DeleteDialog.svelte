<script lang="ts">
  import { plural } from '../../skills/text.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';

  const { id, name, files, threads } = app.workspace;

  /** The workspace menu notices that it is gone, in this tab as in any other, and opens the next. */
  async function remove(): Promise<void> {
    app.closeDialog();
    app.session.stop();
    await app.store.delete(id);
  }
</script>

<Dialog title="Delete {name}?" onclose={app.closeDialog}>
  <p>
    This removes its {plural(files.entries.size, 'file')}, their history and {plural(
      threads.length,
      'thread',
    )}
    from this browser. It cannot be undone.
  </p>

  {#snippet footer()}
    <button class="button" onclick={app.closeDialog}>Cancel</button>
    <button class="button" onclick={() => (app.dialog = { kind: 'export' })}>Export first</button>
    <button class="button danger" onclick={remove}>Delete workspace</button>
  {/snippet}
</Dialog>
