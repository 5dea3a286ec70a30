<script lang="ts">
  import type { Snippet } from 'svelte';
  import { isScratch } from '../../lessons/scratch-id.ts';
  import { app } from '../state/app.svelte.ts';
  import { route } from '../state/route.svelte.ts';
  import { guide } from './guide.svelte.ts';

  /** The workbench. The guide sits above it and a lesson beside it, so that neither covers anything. */
  const { children }: { children: Snippet } = $props();
  const slug = $derived(/^\/learn\/(.*)/.exec(route.path)?.[1]);
  const inLesson = $derived(slug !== undefined);
</script>

<div class="learn">
  {#if inLesson}
    {#await import('./LessonPane.svelte') then { default: LessonPane }}<LessonPane
        slug={slug ?? ''}
      />{/await}
  {/if}
  <div class="bench">
    {#if guide.isOpen && !inLesson}
      <div class="guide-space">
        {#await import('./Guide.svelte') then { default: Guide }}<Guide />{/await}
      </div>
    {/if}
    {#if inLesson === isScratch(app.workspace)}{@render children()}{/if}
  </div>
</div>

<style>
  .learn,
  .bench {
    position: relative;
    display: flex;
    flex: 1;
    gap: 8px;
    min-width: 0;
    min-height: 0;
  }
  .bench {
    flex-direction: column;
  }
  /* Held open while the guide loads, so that nothing jumps when it arrives. */
  .guide-space {
    display: grid;
    flex: none;
    min-height: 4.25rem;
  }
  @media (max-width: 900px) {
    .learn {
      flex-direction: column;
    }
  }
</style>
