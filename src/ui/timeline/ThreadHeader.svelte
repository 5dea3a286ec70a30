<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import GitFork from '@lucide/svelte/icons/git-fork';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { formatTime } from '../../analysis/format.ts';
  import { isScripted } from '../../analysis/thread-view.ts';
  import { groupOf } from '../../runtime/thread-log.ts';
  import Menu from '../kit/Menu.svelte';
  import type { MenuGroups } from '../kit/menu.ts';
  import { app } from '../state/app.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';

  const { session, workspace } = app;
  const attempts = $derived(session.attempts);

  async function deleteThread(): Promise<void> {
    const { info, thread } = session;
    const { threads } = workspace.stored;
    session.startThread();
    await threads.delete(info.id);
    await workspace.listThreads();
    toasts.show('The thread was deleted.', {
      label: 'Undo',
      async run() {
        await threads.append(info, 0, thread.events);
        await Promise.all([workspace.listThreads(), session.openThread(info)]);
      },
    });
  }

  function groups(): MenuGroups {
    const latest = new Map(workspace.threads.toReversed().map((info) => [groupOf(info), info]));
    const threads = [...latest.values()].sort((a, b) => b.updated - a.updated);
    const canDelete = !session.running && attempts.some(({ id }) => id === session.info.id);
    return [
      threads.map((info) => ({
        label: info.title,
        hint: formatTime(info.updated),
        run: () => session.openThread(info),
      })),
      canDelete ? [{ label: 'Delete this thread', icon: Trash, danger: true, run: deleteThread }] : [],
    ];
  }
</script>

<div class="pane-header">
  <h2>Timeline</h2>
  <span class="hint">
    {#if isScripted(session.view)}<span class="badge">Example with scripted replies</span>{:else}what happened{/if}
  </span>
  {#if attempts.length > 1}
    <button class="button ghost small" onclick={() => (app.dialog = { kind: 'attempts' })}>
      <GitFork />{attempts.length} attempts
    </button>
  {/if}
  <Menu {groups} class="button ghost small" disabled={workspace.threads.length === 0}>
    Threads<ChevronDown />
  </Menu>
</div>
