<script lang="ts">
  import { untrack } from 'svelte';
  import { VList } from 'virtua/svelte';
  import { captionOf, isShown } from '../../analysis/captions.ts';
  import { isScripted, type ThreadView } from '../../analysis/thread-view.ts';
  import type { TimelineActions } from './actions.ts';
  import CallRow from './CallRow.svelte';
  import EventRow from './EventRow.svelte';
  import MessageRow from './MessageRow.svelte';

  interface Props {
    view: ThreadView;
    selected?: number;
    running?: boolean;
    /** The reply that is streaming in. */
    draft?: string;
    actions: TimelineActions;
  }

  const { view, selected, running = false, draft = '', actions }: Props = $props();
  const NEAR_END_PX = 60;
  let list = $state<VList<number>>();
  // A finished example is read from its start.
  let following = untrack(() => running || !isScripted(view));
  let lastOffset = 0;

  const rows = $derived(
    view.events.flatMap((event, index) => (isShown(event, view.states[index - 1]) ? [index] : [])),
  );
  const callsByEvent = $derived(new Map(view.calls.map((call) => [call.event, call])));
  const ending = $derived(
    view.events.findLast(({ type }) => type === 'turn-end' || type === 'call-start' || type === 'message'),
  );
  const resumable = $derived(
    !running && ending?.type === 'turn-end' && ending.reason !== 'done' ? ending.reason : undefined,
  );

  /** A line runs from each row of a turn to the next. */
  const isLinked = (row: number): boolean =>
    [row, row + 1].every((at) => (view.events[rows[at] ?? -1]?.type ?? 'message') !== 'message');

  function onscroll(offset: number): void {
    if (list!.getScrollSize() - list!.getViewportSize() - offset < NEAR_END_PX) following = true;
    else if (offset < lastOffset - NEAR_END_PX / 4) following = false;
    lastOffset = offset;
  }

  // Whatever the user has just set off, and how it ends, must come into view.
  const milestone = $derived(
    view.events.findLastIndex(({ type }) => ['message', 'probe', 'scan'].includes(type)),
  );
  let seen = untrack(() => milestone);

  $effect(() => {
    void [view, draft, resumable];
    if (milestone !== seen) following = true;
    seen = milestone;
    if (following) list?.scrollToIndex(rows.length - 1, { align: 'end' });
  });

  $effect(() => {
    const number = selected ?? 0;
    untrack(() => {
      const row = rows.indexOf(view.calls[number - 1]?.event ?? -1);
      if (row >= 0 && number !== view.calls.length) list?.scrollToIndex(row, { align: 'nearest' });
    });
  });
</script>

<div class="timeline">
  {#if rows.length === 0}
    <div class="empty stack muted">
      <h3>A new thread</h3>
      <p>Send a message, and every scan, read and disclosure will show here, with its cause.</p>
    </div>
  {:else}
    <VList
      bind:this={list}
      data={rows}
      getKey={(index) => index}
      {onscroll}
      tabindex={0}
      role="log"
      aria-label="Events"
      aria-live="off"
    >
      {#snippet children(index, row)}
        {const event = $derived(view.events[index])}
        {const call = $derived(callsByEvent.get(index))}
        <div class={['entry', { first: row === 0, last: row === rows.length - 1, linked: isLinked(row) }]}>
          {#if event?.type === 'message'}
            <MessageRow
              text={event.text}
              menu={running ? undefined : actions.messageMenu && (() => actions.messageMenu!(index))}
            />
          {:else if call}
            <CallRow
              {call}
              selected={call.number === selected}
              draft={call.number === view.calls.length ? draft : ''}
              onselect={actions.selectCall}
            />
          {:else if event}
            <EventRow {view} {index} caption={captionOf(view, index)!} {actions} />
          {/if}
          {#if row === rows.length - 1 && resumable && actions.resume}
            <button class="button small resume" onclick={actions.resume}>
              {resumable === 'failed' ? 'Retry' : 'Continue'}
            </button>
          {/if}
        </div>
      {/snippet}
    </VList>
  {/if}
</div>

<style>
  .timeline {
    flex: 1;
    min-height: 0;
  }
  .entry {
    position: relative;
    max-width: 56em;
    margin: auto;
    padding: 0 1em;
  }
  .entry.linked::before {
    position: absolute;
    top: 0.8em;
    bottom: -0.8em;
    left: calc(1.775em - 1px);
    z-index: -1;
    border-left: 2px solid var(--line);
    content: '';
  }
  .entry.first {
    padding-top: 0.6em;
  }
  .entry.last {
    padding-bottom: 0.7em;
  }
  .resume {
    margin: 0.4em 0 0 2.7em;
  }
  .empty {
    align-content: center;
    gap: 0.3em;
    max-width: 24em;
    height: 100%;
    margin: auto;
    padding: 1em;
    text-align: center;
  }
  h3 {
    color: var(--text);
    font-size: 1.05rem;
  }
</style>
