<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { countChanges, diffCatalog } from '../../skills/catalog-diff.ts';
  import { plural } from '../../skills/text.ts';
  import { app } from '../state/app.svelte.ts';

  const { session, workspace } = app;
  const catalog = $derived(session.view.state.scan && session.view.state.catalog);
  const skills = $derived(workspace.snapshot.scan.skills);
  const changes = $derived(catalog ? countChanges(diffCatalog(catalog, skills)) : 0);
</script>

<div class="row wrap">
  <button class="button small" onclick={() => session.refresh()}><RefreshCw />Refresh skills</button>
  <span role="status">
    {#if changes > 0}
      <span class="badge" data-kind="warning" title="The files differ from this thread’s catalog">
        {plural(changes, 'skill')} changed
      </span>
    {/if}
  </span>
</div>
