<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Markdown from '../kit/Markdown.svelte';
  import { app } from '../state/app.svelte.ts';
  import type { LessonRun } from './lesson-run.svelte.ts';
  import StepAction from './StepAction.svelte';

  /** `onshow` says that there is now something to see in the workbench. */
  const { run, onshow }: { run: LessonRun; onshow: () => void } = $props();
  let list = $state<HTMLElement>();

  async function act(index: number): Promise<void> {
    if (run.lesson.steps[index]!.action.kind !== 'change') onshow();
    // The pressed button is about to go, and the keyboard should go on from this step.
    (list?.children[index] as HTMLElement).focus({ preventScroll: true });
    await run.doStep(index);
  }

  function open(path: string): void {
    app.selection.openFile(path);
    onshow();
  }

  $effect(() => {
    if (run.current > 0) list?.children[run.current]?.scrollIntoView({ block: 'nearest' });
  });
</script>

<ol class="stack" aria-label="Steps" bind:this={list}>
  {#each run.lesson.steps as { text, action }, index (index)}
    {const finding = $derived(run.findings[index])}
    {const isCurrent = $derived(index === run.current)}
    <li class={{ done: finding }} aria-current={isCurrent ? 'step' : undefined} tabindex="-1">
      <span class="mark number">
        {#if finding}<Check /><span class="visually-hidden">Step {index + 1}, finished:</span>{:else}{index +
            1}{/if}
      </span>
      <div class="stack">
        <Markdown {text} />
        {#if isCurrent}
          <StepAction
            {action}
            files={run.lesson.files}
            disabled={run.isBusy}
            onact={() => act(index)}
            onopen={open}
          />
          {#if run.tried === index && !run.isBusy}
            <p class="notice small" data-kind="warning" role="status">
              The run went another way, so this step is still open. Try again, or reset the lesson.
            </p>
          {/if}
        {/if}
        <div class="finding" data-kind="good" role="status">
          {#if finding}<Markdown text={finding} />{/if}
        </div>
      </div>
    </li>
  {/each}
</ol>

<style>
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.6em;
    outline: 0;
    color: var(--muted);
    scroll-margin: 1em;
  }
  li[aria-current] {
    color: var(--text);
  }
  li > .stack {
    gap: 0.5em;
  }
  .mark {
    position: relative;
    display: grid;
    place-items: center;
    width: 1.9em;
    height: 1.9em;
    border: 1.5px solid var(--line-strong);
    border-radius: 50%;
    font-size: var(--small);
    font-weight: 620;
  }
  [aria-current] .mark {
    border-color: var(--accent);
    color: var(--accent);
  }
  .done .mark {
    border-color: var(--good);
    background: var(--good);
    color: var(--surface);
  }
  .finding {
    margin-top: -0.5em;
  }
  .done .finding {
    margin: 0;
    padding: 0.45em 0.7em;
    border-radius: var(--radius);
    background: var(--tint);
    color: var(--text);
  }
</style>
