<script lang="ts">
  import Scissors from '@lucide/svelte/icons/scissors';
  import { callsOf, isEmpty, textOf } from '../../agent/model.ts';
  import { formatMoney, formatNames } from '../../analysis/format.ts';
  import { CACHE_BREAKS, type BilledCall } from '../../analysis/ledger.ts';
  import { plural } from '../../skills/text.ts';
  import { SOURCE_LABELS } from '../kit/kinds.ts';
  import Markdown from '../kit/Markdown.svelte';

  interface Props {
    call: BilledCall;
    selected: boolean;
    draft: string;
    onselect: (call: number) => void;
  }

  const { call, selected, draft, onselect }: Props = $props();
  const { reply, failure } = $derived(call);
  const text = $derived(reply ? textOf(reply) : failure ? '' : draft);
  const thinking = $derived(reply ? textOf(reply, 'thinking') : '');
  const summary = $derived.by(() => {
    if (!reply) return failure ? (failure.kind === 'stopped' ? 'was stopped' : 'failed') : 'is under way…';
    const names = [...new Set(callsOf(reply).map(({ name }) => name))];
    return names.length > 0
      ? `asks for ${formatNames(names, 2)}`
      : isEmpty(reply)
        ? 'came back empty'
        : 'answers';
  });
</script>

<button
  class={['head row small', { waiting: !reply && !failure }]}
  aria-pressed={selected}
  onclick={() => onselect(call.number)}
>
  <span class="dot"></span>
  <span class="grow truncate"><b>Call {call.number}</b> {summary}</span>
  {#if call.cacheBreak && call.cacheBreak.cause !== 'short'}
    <span class="badge" data-kind="danger"><Scissors />{CACHE_BREAKS[call.cacheBreak.cause]}</span>
  {/if}
  {#if reply}<span class="number">
      {call.basis === 'predicted' && call.cost ? '≈' : ''}{formatMoney(call.cost)}
    </span>{/if}
</button>

<div class="body stack">
  {#if reply?.droppedThinking}
    <p class="muted small">
      The API dropped {plural(reply.droppedThinking, 'earlier thinking block')}, as the prompt before them had
      changed.
    </p>
  {/if}
  {#if thinking}
    <details class="muted small"><summary>Thinking</summary><Markdown text={thinking} /></details>
  {/if}
  {#if text}
    <div class="reply">
      <Markdown {text} />
      {#if call.source !== 'live'}<span class="badge">{SOURCE_LABELS[call.source]}</span>{/if}
    </div>
  {/if}
  {#if reply?.note}<p class="notice" data-kind="warning">{reply.note}</p>{/if}
  {#if failure && failure.kind !== 'stopped'}
    <div class="notice" data-kind="danger" role="alert">
      <p>
        <b>{failure.message}</b>{#if failure.detail}<br /><span class="small">{failure.detail}</span>{/if}
      </p>
    </div>
  {/if}
</div>

<style>
  .head {
    width: calc(100% + 0.8rem);
    min-height: 24px;
    margin: 0 -0.4rem;
    padding: 0 0.4rem;
    gap: 0.65rem;
    border-radius: 6px;
    color: var(--muted);
  }
  .head:hover {
    background: var(--hover);
  }
  .head[aria-pressed='true'] {
    background: var(--selected);
  }
  .head b {
    color: var(--text);
  }
  .dot {
    flex: none;
    width: 0.5rem;
    height: 0.5rem;
    margin: 0 0.43rem;
    border-radius: 50%;
    background: var(--line-strong);
  }
  [aria-pressed='true'] .dot {
    background: var(--accent);
  }
  .waiting .dot {
    animation: pulse 0.7s infinite alternate;
  }
  .body {
    gap: 0.4em;
    padding-left: 2rem;
  }
  .body:has(*) {
    padding-block: 0.35em;
  }
  .reply .badge {
    margin-top: 0.35em;
  }
  @keyframes pulse {
    to {
      opacity: 0.2;
    }
  }
</style>
