<script lang="ts">
  import { VList } from 'virtua/svelte';
  import { formatTime } from '../../analysis/format.ts';
  import { plural } from '../../skills/text.ts';
  import { listDeleted, listVersions, type Version } from '../../workspace/versions.ts';
  import { saveEdits } from '../editor/pending-edits.ts';
  import VersionDiff from '../editor/VersionDiff.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import { commit } from './actions.ts';

  /** Without a path, it lists the deleted files. */
  const { path, onclose }: { path?: string; onclose: () => void } = $props();

  const AUTHORS = { user: 'you', agent: 'the agent', import: 'an import' };
  const { files } = app.workspace;
  let versions = $state.raw<Version[]>();
  let chosen = $state.raw<Version>();

  const currentOf = (of: string): string | undefined => files.entries.get(of)?.version;

  void saveEdits().then(async () => {
    const history = await files.history();
    versions = path ? listVersions(history, path) : listDeleted(history, files.entries);
    chosen = versions.find(({ path, version }) => version !== currentOf(path)) ?? versions[0];
  });

  async function restore(restored: readonly Version[]): Promise<void> {
    const changes = restored.map(({ path, version }) => ({
      kind: 'link' as const,
      path,
      version,
      expect: currentOf(path) ?? null,
    }));
    await commit(
      () => changes,
      `Restored ${restored.length > 1 ? plural(restored.length, 'file') : restored[0]!.path}.`,
    );
    onclose();
  }
</script>

<Dialog title={path ? 'History' : 'Deleted files'} description={path} size="wide" {onclose}>
  {#if versions && chosen}
    <div class="history">
      <VList data={versions} role="group" aria-label="Versions">
        {#snippet children(each)}
          <button class="version" aria-pressed={each === chosen} onclick={() => (chosen = each)}>
            <span class="row">
              <b class={['grow', { truncate: path }]}>{path ? formatTime(each.at) : each.path}</b>
              {#if each === versions?.[0] && each.version === currentOf(each.path)}<span class="badge">
                  current
                </span>{/if}
            </span>
            <span class="muted small">
              {each.change} by {AUTHORS[each.author]}{path ? '' : `, ${formatTime(each.at)}`}
            </span>
          </button>
        {/snippet}
      </VList>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <div class="changes stack" tabindex="0" role="group" aria-label="What restoring would change">
        <p class="eyebrow">What restoring would change</p>
        <VersionDiff before={currentOf(chosen.path)} after={chosen.version} />
      </div>
    </div>
  {:else if versions}
    <p class="muted">{path ? 'This file has no earlier versions.' : 'Nothing has been deleted.'}</p>
  {/if}
  {#snippet footer()}
    {const together = $derived(path ? [] : (versions ?? []).filter(({ at }) => at === chosen?.at))}
    {#if together.length > 1}
      <button class="button" onclick={() => restore(together)}>
        Restore all {together.length.toLocaleString('en')} deleted together
      </button>
    {/if}
    <button
      class="button primary"
      disabled={!chosen || chosen.version === currentOf(chosen.path)}
      onclick={() => restore([chosen!])}
    >
      Restore
    </button>
  {/snippet}
</Dialog>

<style>
  .history {
    display: grid;
    grid-template: minmax(0, 1fr) / 16rem minmax(0, 1fr);
    gap: 1rem;
    height: min(28rem, 60dvh);
  }
  .version {
    width: 100%;
    padding: 0.45em 0.7em;
    border-radius: 7px;
    overflow-wrap: anywhere;

    &:hover {
      background: var(--hover);
    }
    &[aria-pressed='true'] {
      background: var(--selected);
    }
  }
  .changes {
    grid-auto-rows: max-content;
    overflow: auto;
  }
  @media (width < 700px) {
    .history {
      grid-template: 9rem minmax(0, 1fr) / minmax(0, 1fr);
    }
  }
</style>
