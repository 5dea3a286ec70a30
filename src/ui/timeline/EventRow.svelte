<script lang="ts">
  import { callsOf } from '../../agent/model.ts';
  import type { Caption } from '../../analysis/captions.ts';
  import { formatTokens } from '../../analysis/format.ts';
  import type { ThreadView } from '../../analysis/thread-view.ts';
  import { estimateTokens } from '../../analysis/tokens.ts';
  import { baseName } from '../../skills/paths.ts';
  import Swatch from '../kit/Swatch.svelte';
  import type { TimelineActions } from './actions.ts';

  interface Props {
    view: ThreadView;
    index: number;
    caption: Caption;
    actions: TimelineActions;
  }

  const { view, index, caption, actions }: Props = $props();
  let open = $state(false);

  const event = $derived(view.events[index]!);
  const output = $derived('output' in event ? event.output : undefined);
  const text = $derived(event.type === 'pin' ? event.text : output?.text);
  const input = $derived.by(() => {
    const reply = event.type === 'tool-end' && view.calls.findLast((call) => call.event < index)?.reply;
    return reply ? callsOf(reply).find(({ id }) => id === event.id)?.input : undefined;
  });
  const { link } = $derived(caption);
  const revisions = $derived(output?.revisions ?? []);

  function select(): void {
    open = !open;
    const next = view.calls.find((call) => call.event > index);
    if (next) actions.selectCall(next.number);
  }
</script>

<div class="event" data-kind={caption.tone ?? caption.kind}>
  <Swatch kind={caption.kind} filled={!caption.hollow} />
  <div class="grow">
    <div class="line">
      <button
        class={['title', { toned: caption.tone }]}
        aria-expanded={text === undefined ? undefined : open}
        onclick={select}
      >
        {caption.title}
      </button>
      {#if text !== undefined && event.type !== 'probe'}
        <span class="muted small number" title="Estimated tokens added to the prompt">
          +{formatTokens(estimateTokens(text))}
        </span>
      {/if}
    </div>
    <p class="muted small">
      {caption.detail}
      {#if link && actions.openFile}
        <button class="link" title={link.path} onclick={() => actions.openFile!(link.path, link.line)}>
          {baseName(link.path)}{(link.line ?? 1) > 1 ? `:${link.line}` : ''}
        </button>
      {/if}
      {#if revisions.length > 0 && actions.canUndo?.(revisions)}
        <button class="button small" onclick={() => actions.undo?.(revisions)}>Undo</button>
      {/if}
    </p>
    {#if event.type === 'scan' && (event.reason === 'refresh' || event.leftOut.length > 0)}
      {#await import('./ScanDetails.svelte') then { default: ScanDetails }}<ScanDetails
          {view}
          {index}
          scan={event}
          onopen={actions.openFile}
        />{/await}
    {/if}
    {#if text !== undefined && (open || event.type === 'probe')}
      <div class="details stack">
        {#if input}<pre class="exact-text">{JSON.stringify(input, null, 2)}</pre>{/if}
        {#if event.type === 'probe'}<span class="muted small">The model would have been told:</span>{/if}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <pre class="exact-text" tabindex="0">{text}</pre>
      </div>
    {/if}
  </div>
</div>

<style>
  .event {
    display: flex;
    gap: 0.65rem;
    padding: 0.25em 0;
    line-height: 1.35;
    overflow-wrap: anywhere;
  }
  .event > :global(.swatch) {
    margin-top: 0.1em;
  }
  .line {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.5em;
  }
  .title {
    font-weight: 560;
  }
  .title:hover {
    text-decoration: underline;
  }
  .toned {
    color: var(--kind);
  }
  .details {
    gap: 0.3em;
    margin-top: 0.35em;
  }
</style>
