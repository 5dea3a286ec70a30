<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
  import X from '@lucide/svelte/icons/x';
  import { onDestroy, untrack } from 'svelte';
  import { LESSONS } from '../../lessons/lessons.ts';
  import Markdown from '../kit/Markdown.svelte';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import { route } from '../state/route.svelte.ts';
  import { course } from './course.svelte.ts';
  import LessonEnd from './LessonEnd.svelte';
  import LessonSteps from './LessonSteps.svelte';

  const { slug }: { slug: string } = $props();
  const lesson = $derived(LESSONS.find((candidate) => candidate.slug === slug));
  const run = $derived(course.run?.lesson === lesson ? course.run : undefined);
  const isBusy = $derived(!run || course.isChanging || run.isBusy);
  const latest = $derived(run?.findings.findLast(Boolean));
  /** A narrow screen has room for the lesson or the workbench. Each lesson begins unfolded. */
  let isFolded = $derived(lesson === undefined);

  $effect(() => {
    const wanted = lesson;
    untrack(() => {
      if (wanted) return void course.open(wanted);
      // Replacing the address keeps Back from leading here again.
      location.replace('#/');
      app.dialog = { kind: 'learn' };
    });
  });
  onDestroy(() => course.leave());

  $effect(() => run?.check());

  // Opening another workspace, from the menu or by an import, ends the lesson.
  $effect(() => {
    if (run && !course.isChanging && app.workspace !== run.workspace) route.go('/');
  });
</script>

{#if lesson}
  <section class={['lesson', { folded: isFolded }]} aria-label="Lesson">
    <div class="pane">
      <div class="pane-header">
        <button
          class="button ghost small contents"
          aria-haspopup="dialog"
          onclick={() => (app.dialog = { kind: 'learn' })}
        >
          Lesson {lesson.number} of {LESSONS.length}<ChevronDown />
        </button>
        <button class={['button small fold', { primary: isFolded }]} onclick={() => (isFolded = !isFolded)}>
          {isFolded ? 'Back to the lesson' : 'See the workbench'}
        </button>
        <a class="button ghost icon" href="#/" aria-label="Leave the lesson" title="Leave the lesson">
          <X />
        </a>
      </div>

      {#if isFolded && latest}<div class="latest small" data-kind="good" role="status">
          <Markdown text={latest} />
        </div>{/if}
      {#key lesson}
        <div class="body stack">
          <h2>{lesson.title}</h2>
          <Markdown text={lesson.intro} />
          {#if run}
            <LessonSteps {run} onshow={() => (isFolded = true)} />
            <LessonEnd {lesson} isFinished={run.current === -1} />
          {/if}
        </div>
      {/key}

      <div class="foot small">
        <div class="row">
          <button class="button small" disabled={isBusy} onclick={() => course.solve(lesson)}>
            <WandSparkles />Solve
          </button>
          <button class="button small" disabled={course.isChanging} onclick={() => course.open(lesson)}>
            <RotateCcw />Reset
          </button>
          {#if run}
            {const { choices } = $derived(run.session)}
            {#if choices.standIn !== run.script}
              <button class="link" onclick={() => (choices.standIn = run.script)}>Use the script</button>
            {:else if preferences.hasKeyFor(choices.model)}
              <button class="link" onclick={() => (choices.standIn = undefined)}>Use the live model</button>
            {/if}
          {/if}
        </div>
        <p class="muted">
          This is a scratch workspace: nothing here is kept, and yours is untouched.
          {#if run && run.session.choices.standIn === run.script}Replies are scripted; the rest really runs.{/if}
        </p>
      </div>
    </div>
  </section>
{/if}

<style>
  .lesson {
    flex: none;
    width: clamp(18rem, 24vw, 26rem);
  }
  .pane {
    border-color: color-mix(in srgb, var(--accent) 30%, transparent);
  }
  .pane-header {
    padding-left: 0.5em;
    background: var(--selected);
  }
  .contents {
    margin-right: auto;
    color: var(--accent);
  }
  .body {
    flex: 1;
    padding: 1em;
    overflow-y: auto;
  }
  h2 {
    font-size: 1.3rem;
    letter-spacing: -0.015em;
    line-height: 1.2;
  }
  .foot {
    display: grid;
    gap: 0.5em;
    padding: 0.8em 1.1em;
    border-top: 1px solid var(--line);
  }
  .fold,
  .latest {
    display: none;
  }
  @media (max-width: 900px) {
    .lesson {
      width: auto;
      height: 3.1em;
    }
    .folded {
      height: auto;
    }
    .fold {
      display: inline-flex;
    }
    .latest {
      display: block;
      padding: 0.5em 1em;
      background: var(--tint);
    }
    .lesson:not(.folded) .pane {
      position: absolute;
      inset: 0;
    }
    /* Hidden, not removed, so that the workbench keeps its size and its place. */
    .lesson:not(.folded) + :global(.bench) {
      visibility: hidden;
    }
    .folded :is(.body, .foot) {
      display: none;
    }
    .body {
      font-size: 1rem;
    }
  }
</style>
