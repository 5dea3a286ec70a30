<script lang="ts">
  import { VList } from 'virtua/svelte';
  import type { BilledCall } from '../../analysis/ledger.ts';
  import { PROVIDERS } from '../../models/provider.ts';
  import { download } from '../kit/download.ts';

  const { call }: { call: BilledCall } = $props();
  const prompt = $derived(call.prompt);
  const json = $derived(
    PROVIDERS[prompt.model.provider].rawRequest(prompt).then((request) => JSON.stringify(request, null, 2)),
  );
  /** Very long lines are shown in pieces, so that only what is in view is laid out. */
  const piecesOf = (text: string): string[] => text.match(/[^\n]{1,4000}/gu) ?? [];
</script>

{#await json then text}
  <div class="top row small">
    <p class="grow muted">
      {call.source === 'live'
        ? 'The request as it was sent'
        : 'Simulated: the request that would have been sent'}, rebuilt from the thread. It never holds the
      key.
      {#if text.includes('\n  "betas"')}The SDK sends <code>betas</code> as a header.{/if}
    </p>
    <button class="button small" onclick={() => download(`call-${call.number}.json`, new Blob([text]))}>
      Download
    </button>
  </div>
  <div class="lines">
    <VList data={piecesOf(text)} tabindex={0} role="group" aria-label="Request body">
      {#snippet children(line)}<pre>{line}</pre>{/snippet}
    </VList>
  </div>
{/await}

<style>
  .top {
    padding: 0.7em 1.1em;
  }
  .lines {
    flex: 1;
    min-height: 0;
    padding-top: 0.4em;
    background: var(--sunken);
  }
  pre {
    margin: 0;
    padding: 0 1em;
    font-size: 0.75rem;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
