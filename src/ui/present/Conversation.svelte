<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { describeFailure } from '../../agent/failure-in-public.ts';
  import { textOf } from '../../agent/model.ts';
  import type { Remark } from '../../analysis/playback/scene.ts';
  import { describeRequests } from '../../analysis/playback/steps.ts';
  import { SOURCE_LABELS } from '../kit/kinds.ts';
  import Markdown from '../kit/Markdown.svelte';

  const { remarks }: { remarks: Remark[] } = $props();

  /** Shows the latest remark, from its beginning if it is too long to fit. */
  function follow(list: HTMLElement): void {
    list.scrollTop = remarks.length > 0 ? (list.lastElementChild as HTMLElement).offsetTop : 0;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<ol aria-label="Conversation" tabindex="0" {@attach follow}>
  {#each remarks as remark (remark.event)}
    {#if 'text' in remark}
      <li class="message" data-kind="conversation">{remark.text}</li>
    {:else}
      {const { reply, failure, source } = $derived(remark.call)}
      {const requests = $derived(reply && describeRequests(reply))}
      <li class="stack">
        {#if reply && textOf(reply)}
          <div class="answer">
            <Markdown text={textOf(reply)} />
            {#if source !== 'live'}<p class="source muted">{SOURCE_LABELS[source]}</p>{/if}
          </div>
        {/if}
        {#if requests}<p class="request"><Sparkles /><span>The model asks to {requests}</span></p>{/if}
        {#if failure}<p class="notice" data-kind="warning">{describeFailure(failure)}</p>{/if}
      </li>
    {/if}
  {/each}
</ol>

<style>
  ol {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 0.55em;
    margin: 0;
    padding: 0;
    overflow: auto;
    list-style: none;
    overflow-wrap: anywhere;
  }
  li {
    gap: 0.4em;
  }
  li:last-child {
    animation: appear calc(var(--travel) / 2);
  }
  .message {
    align-self: flex-end;
    max-width: 92%;
    padding: 0.5em 0.85em;
    border: 1px solid color-mix(in srgb, var(--kind) 35%, transparent);
    border-radius: 0.9em 0.9em 0.25em;
    background: var(--tint);
    font-weight: 540;
    white-space: pre-wrap;
  }
  .answer {
    padding: 0.6em 0.85em;
    border: 1px solid var(--line-strong);
    border-radius: 0.9em 0.9em 0.9em 0.25em;
    background: var(--surface);
  }
  .source {
    margin-top: 0.4em;
    font-size: 0.75em;
  }
  .request {
    display: flex;
    gap: 0.5em;
    color: var(--muted);
    font-size: 0.9em;
  }
  .request :global(svg) {
    margin-top: 0.12em;
  }
  li:last-child .request {
    color: var(--accent);
    font-weight: 580;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
