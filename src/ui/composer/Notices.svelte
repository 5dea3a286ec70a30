<script lang="ts">
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import { AGENT_FILE } from '../../agent/settings.ts';
  import { catalogTokens } from '../../analysis/catalog-size.ts';
  import { formatNames, formatTokens } from '../../analysis/format.ts';
  import { findOutdated } from '../../analysis/seen.ts';
  import { baseName, folderOf } from '../../skills/paths.ts';
  import { messageOf } from '../../skills/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import { runAgain } from '../state/rerun.ts';

  const { blocker }: { blocker?: { message: string; line?: number } } = $props();
  const { session, workspace, selection } = app;
  let outdated = $state.raw<string[]>([]);

  const context = $derived(preferences.facts(session.choices.model).context ?? Infinity);
  const scan = $derived(workspace.snapshot.scan);
  const eager = $derived(workspace.snapshot.settings.disclosure === 'eager');
  const size = $derived(catalogTokens(scan.skills, eager));

  $effect(() => {
    let current = true;
    if (session.running || workspace.snapshot.entries.size === 0) outdated = [];
    else void findOutdated(session.view, workspace.files).then((paths) => current && (outdated = paths));
    return () => (current = false);
  });
</script>

{#if blocker}
  <div class="notice small" data-kind="danger" role="alert">
    <p>Nothing can be sent. {blocker.message}</p>
    <button class="button small" onclick={() => selection.openFile(AGENT_FILE, blocker.line)}>
      Open agent.yaml
    </button>
  </div>
{:else if outdated.length > 0}
  <div class="notice small" data-kind="warning" role="status">
    <p>
      <b>{formatNames(outdated.map((path) => baseName(folderOf(path))))}</b> changed after the model read it. This
      thread keeps the old instructions, even after a refresh.
    </p>
    <button class="button small" onclick={() => runAgain(session)}><RotateCw />Run again</button>
  </div>
{/if}
{#if size > context}
  <p class="notice small" data-kind="warning" role="status">
    The skills alone come to about {formatTokens(size)} tokens, and {session.choices.model} takes {formatTokens(
      context,
    )}. The API would refuse this. Narrow the sources, or choose a larger model.
  </p>
{/if}
{#if session.saveError}
  <p class="notice small" data-kind="danger" role="alert">
    The end of this thread is not saved. {messageOf(session.saveError)}
  </p>
{/if}
{#if session.permissions.pending}
  {#await import('./PermissionPrompt.svelte') then { default: PermissionPrompt }}<PermissionPrompt />{/await}
{/if}
