<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import type { Lesson } from '../../lessons/lesson.ts';
  import { LESSONS } from '../../lessons/lessons.ts';
  import Markdown from '../kit/Markdown.svelte';
  import { toasts } from '../state/toasts.svelte.ts';

  const { lesson, isFinished }: { lesson: Lesson; isFinished: boolean } = $props();
  const next = $derived(LESSONS[lesson.number]);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(lesson.port.code);
    toasts.show('The code was copied.');
  }
</script>

{#if isFinished}
  <div class="part stack" {@attach (element) => element.scrollIntoView({ block: 'nearest' })}>
    <h3>Lesson complete</h3>
    <Markdown text={lesson.takeaway} />
    <a class="button primary" href={next ? `#/learn/${next.slug}` : '#/'}>
      {next ? `Next: ${next.title}` : 'Back to my workspace'}<ArrowRight />
    </a>
  </div>
{/if}
<details class="part" open={isFinished}>
  <summary>The same in deepagents</summary>
  <div class="stack">
    <Markdown text={lesson.port.text} />
    <pre class="exact-text">{lesson.port.code}</pre>
    <button class="button small" onclick={copy}>Copy the code</button>
  </div>
</details>

<style>
  .part {
    padding-top: 0.85em;
    border-top: 1px solid var(--line);
    scroll-margin: 1em;
  }
  h3 {
    color: var(--good);
  }
  summary {
    font-weight: 620;
  }
  details .stack {
    margin-top: 0.6em;
  }
  pre {
    max-height: none;
    font-size: 0.68rem;
  }
  .button {
    justify-self: start;
  }
</style>
