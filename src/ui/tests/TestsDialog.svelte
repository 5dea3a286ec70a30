<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { tick } from 'svelte';
  import type { Result } from '../../evals/results.ts';
  import { loadSuite, type Suite } from '../../evals/suite.ts';
  import { saveEdits } from '../editor/pending-edits.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { app, type OpenDialog } from '../state/app.svelte.ts';
  import DraftQueries from './DraftQueries.svelte';
  import { openSkill } from './open-skill.ts';
  import type { Page } from './pages.ts';
  import RunResults from './RunResults.svelte';
  import RunSetup from './RunSetup.svelte';
  import TestList from './TestList.svelte';
  import { testsOf } from './tests-state.svelte.ts';
  import TrialView from './TrialView.svelte';
  import TuneDescription from './TuneDescription.svelte';

  /** In a larger library, the choice of scope lists only the skills that have tests, and the open one. */
  const MOST_LISTED = 200;
  const { workspace } = app;
  const { skill: asked } = app.dialog as Extract<OpenDialog, { kind: 'tests' }>;
  const tests = testsOf(workspace);
  const firstScope = asked ?? openSkill()?.name;

  let scope = $state(firstScope);
  let suite = $state.raw<Suite>();
  let tested = $state.raw(new Set<string | undefined>([firstScope]));
  let page = $state.raw<Page>();
  /** It lies over the results, which keep their place. */
  let trial = $state.raw<{ result: Result; number: number; opener: Element | null }>();
  let body = $state<HTMLElement>();

  const { skills } = $derived(workspace.snapshot.scan);
  const scopes = $derived(skills.filter(({ name }) => skills.length <= MOST_LISTED || tested.has(name)));
  const isTop = $derived(!trial && (!page || page.kind === 'list' || page.kind === 'results'));

  void saveEdits();
  void tests
    .show()
    .finally(() => (page ??= { kind: (tests.shown || tests.running) && !asked ? 'results' : 'list' }));

  $effect(() => {
    let isCurrent = true;
    void loadSuite(workspace.files, workspace.snapshot, scope).then((loaded) => {
      if (!isCurrent) return;
      suite = loaded;
      tested = new Set([
        ...tested,
        ...loaded.tests.map((test) => ('skill' in test ? test.skill : undefined)),
      ]);
    });
    return () => (isCurrent = false);
  });

  function go(next: Page): void {
    page = next;
    body?.focus();
  }

  function openTrial(result: Result, number: number): void {
    trial = { result, number, opener: document.activeElement };
    body?.focus();
  }

  async function back(): Promise<void> {
    if (!trial) return go({ kind: page?.kind === 'setup' && tests.shown ? 'results' : 'list' });
    const { opener } = trial;
    trial = undefined;
    await tick();
    (opener as HTMLElement | null)?.focus();
  }
</script>

<Dialog title="Tests" size="full" onclose={app.closeDialog}>
  <div class="frame">
    <div class="row wrap">
      {#if !isTop}
        <button class="button ghost" onclick={back}><ArrowLeft />Back</button>
      {:else}
        <div class="grow row tabs">
          {#each [['list', 'Test list'], ['results', 'Results']] as const as [kind, label] (kind)}
            <button class="button ghost" aria-pressed={page?.kind === kind} onclick={() => (page = { kind })}>
              {label}
            </button>
          {/each}
        </div>
        <select class="input" aria-label="What to test" bind:value={scope}>
          <option value={undefined}>Everything</option>
          {#each scopes as { name } (name)}<option>{name}</option>{/each}
        </select>
        {#if tests.running}
          <button class="button" onclick={() => tests.stop()}><Square />Stop tests</button>
        {:else}
          <button class="button primary" onclick={() => go({ kind: 'setup' })}><Play />Run tests</button>
        {/if}
      {/if}
    </div>

    <div class="content" tabindex="-1" bind:this={body}>
      {#if trial && tests.shown}<TrialView
          run={tests.shown}
          result={trial.result}
          number={trial.number}
        />{/if}
      <div class="page stack" hidden={Boolean(trial)}>
        {#if page?.kind === 'results'}
          <RunResults {tests} {go} {openTrial} />
        {:else if !page || !suite || suite.scope !== scope}
          <p class="muted">Reading the tests…</p>
        {:else if page.kind === 'setup'}
          <RunSetup {tests} {suite} run={page.run} onstart={() => go({ kind: 'results' })} />
        {:else if page.kind === 'draft'}
          <DraftQueries skill={page.skill} queries={page.queries} ondone={back} />
        {:else if page.kind === 'tune'}
          <TuneDescription skill={page.skill} queries={page.queries} ondone={back} />
        {:else}
          <TestList {suite} {go} />
        {/if}
      </div>
    </div>
  </div>
</Dialog>

<style>
  :global(.dialog .body):has(> .frame) {
    align-content: stretch;
    grid-template-rows: minmax(0, 1fr);
    padding-bottom: 0.75rem;
  }
  .frame {
    display: flex;
    flex-direction: column;
    gap: 0.75em;
  }
  .tabs {
    flex: 1 0 auto;
    gap: 0.2em;
  }
  select {
    max-width: 13em;
  }
  .content {
    position: relative;
    flex: 1;
    min-height: 0;
    outline: 0;
  }
  .page {
    position: relative;
    height: 100%;
    overflow: auto;
  }
  .page[hidden] {
    display: none;
  }
</style>
