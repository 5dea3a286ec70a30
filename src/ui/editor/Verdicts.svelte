<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { readVersion, type FileChange, type Files } from '../../agent/files.ts';
  import { checkPortability, makePortable } from '../../skills/portability.ts';
  import { planCreate, planDelete } from '../../workspace/file-changes.ts';
  import { commit } from '../library/actions.ts';
  import { app } from '../state/app.svelte.ts';

  /** `children` share the row of the verdicts. */
  const { path, bytes, children }: { path: string; bytes: Uint8Array; children: Snippet } = $props();

  const LOOKS = {
    ok: { kind: 'good', icon: Check },
    differs: { kind: 'warning', icon: TriangleAlert },
    rejected: { kind: 'danger', icon: X },
  };
  const RUNTIMES = [
    {
      key: 'deepagents',
      name: 'deepagents',
      ok: 'loads it as it loads here',
      differs: 'reads it differently',
      rejected: 'skips it',
    },
    {
      key: 'specification',
      name: 'Specification',
      ok: 'is met',
      differs: 'is not met',
      rejected: 'is not met',
    },
  ] as const;
  const portability = $derived(checkPortability(path, bytes));
  let isOpen = $state(false);

  async function applyFixes(): Promise<void> {
    let fixedPath = path;
    const plan = async (files: Files): Promise<FileChange[]> => {
      const { version } = files.entries.get(path)!;
      const fixed = makePortable(path, await readVersion(files, version));
      fixedPath = fixed.path;
      if (fixedPath === path) return [{ kind: 'write', path, bytes: fixed.bytes, expect: version }];
      return [...planDelete(files, path), ...planCreate(files, fixedPath, fixed.bytes)];
    };
    await commit(plan, 'The fixes are applied.');
    app.selection.openFile(fixedPath);
  }
</script>

<div class="bar row wrap">
  <button
    class="verdicts row"
    aria-expanded={isOpen}
    title="What other runtimes would make of this file"
    onclick={() => (isOpen = !isOpen)}
  >
    {#each RUNTIMES as runtime (runtime.key)}
      {const { status } = $derived(portability[runtime.key])}
      {const { kind, icon: Icon } = $derived(LOOKS[status])}
      <span class="badge" data-kind={kind}>
        <Icon />{runtime.name}<span class="visually-hidden">{runtime[status]}.</span>
      </span>
    {/each}
  </button>
  {@render children()}
</div>
{#if isOpen}
  <div class="reasons stack">
    {#each RUNTIMES as runtime (runtime.key)}
      {const { status, reasons } = $derived(portability[runtime.key])}
      <div>
        <b>
          {runtime.key === 'deepagents' ? 'deepagents 1.18' : 'The Agent Skills specification'}
          {runtime[status]}.
        </b>
        {#each reasons.slice(0, 20) as reason, index (index)}<p class="muted">{reason}</p>{/each}
      </div>
    {/each}
    {#if portability.fixable}<div>
        <button class="button" onclick={applyFixes}>Apply all safe fixes</button>
      </div>{/if}
  </div>
{/if}

<style>
  .bar {
    gap: 0 0.9em;
    padding-right: 0.3em;
  }
  .verdicts {
    position: relative;
    gap: 0.3em;
    min-height: 2.1em;
    margin-right: auto;
  }
  .reasons {
    gap: 0.5em;
    padding: 0 0.4em 0.4em;
    overflow-wrap: anywhere;
  }
</style>
