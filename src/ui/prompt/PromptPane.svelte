<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Prompt } from '../../agent/layers.ts';
  import type { BilledCall } from '../../analysis/ledger.ts';
  import type { ThreadView } from '../../analysis/thread-view.ts';
  import IconButton from '../kit/IconButton.svelte';
  import HeldBackList from './HeldBackList.svelte';
  import Layers from './Layers.svelte';

  interface Props {
    view: ThreadView;
    call?: BilledCall;
    query?: string;
    onselect: (call: number) => void;
    onopen?: (path: string) => void;
    onprobe?: (call: number, tool: string) => void;
    /** The provider's count for a prompt. Without it, only estimates are on offer. */
    countTokens?: (prompt: Prompt) => Promise<number>;
  }

  let { view, call, query = $bindable(''), onselect, onopen, onprobe, countTokens }: Props = $props();
  let raw = $state(false);
</script>

<section class="pane" aria-label="Prompt">
  <div class="pane-header">
    <h2>Prompt</h2>
    <span class="hint">what the model saw</span>
    {#if call}
      <div class="stepper small number">
        <IconButton
          icon={ChevronLeft}
          label="Previous call"
          disabled={call.number === 1}
          onclick={() => onselect(call.number - 1)}
        />
        Call {call.number} of {view.calls.length}
        <IconButton
          icon={ChevronRight}
          label="Next call"
          disabled={call.number === view.calls.length}
          onclick={() => onselect(call.number + 1)}
        />
        <IconButton icon={Braces} label="Raw request" aria-pressed={raw} onclick={() => (raw = !raw)} />
      </div>
    {/if}
  </div>

  {#if !call}
    <p class="empty muted">Once the model is called, everything that it was shown is here, layer by layer.</p>
  {:else if raw}
    {#await import('./RawRequest.svelte') then { default: RawRequest }}<RawRequest {call} />{/await}
  {:else}
    <Layers {view} {call} bind:query {onselect} {onopen} {countTokens} />
    <HeldBackList state={call.state} {onopen} onprobe={onprobe && ((tool) => onprobe(call.number, tool))} />
  {/if}
</section>

<style>
  section {
    container-type: inline-size;
  }
  .stepper {
    display: flex;
    align-items: center;
  }
  .empty {
    max-width: 22em;
    margin: auto;
    padding: 1em;
    text-align: center;
  }
</style>
