<script lang="ts">
  import { formatMoney } from '../../analysis/format.ts';
  import type { Estimate } from '../../evals/estimate.ts';
  import { OFFLINE_NOTE } from '../../evals/report.ts';
  import { plural } from '../../skills/text.ts';
  import LimitField from './LimitField.svelte';
  import { testSettings, type Tester } from './test-settings.svelte.ts';

  const { estimate, tester }: { estimate: Estimate; tester: Tester } = $props();
  const { calls, mostCalls, dollars } = $derived(estimate);
</script>

<div class="figures">
  <p>
    <strong>{calls < mostCalls ? 'About ' : ''}{plural(calls, 'call')}</strong>
    <span class="muted small">at most {mostCalls.toLocaleString('en')}</span>
  </p>
  <p>
    {#if !tester.isLive}
      <strong>Free</strong>
      <span class="muted small">
        {#if dollars !== undefined}it would be about {formatMoney(dollars)} on {tester.model}{/if}
      </span>
    {:else}
      <strong>{dollars === undefined ? 'Price unknown' : `About ${formatMoney(dollars)}`}</strong>
      <span class="muted small">{dollars === undefined ? 'of' : 'estimated cost on'} {tester.model}</span>
    {/if}
  </p>
</div>

{#if !tester.isLive}
  <p class="notice" data-kind="warning">
    {OFFLINE_NOTE} To measure triggering, add a key in Settings and choose a model.
  </p>
{:else}
  <div class="row cap">
    <LimitField name={dollars === undefined ? 'calls' : 'dollars'} />
    <p class="grow muted small">
      {#if dollars === undefined}
        Without a price, the cap counts calls. For one in dollars, enter this model’s prices in Settings.
      {:else}
        A call starts only if the most that it could cost still fits under the cap.
      {/if}
    </p>
  </div>
  {#if dollars === undefined ? calls > testSettings.limits.calls : dollars > testSettings.limits.dollars}
    <p class="notice" data-kind="warning">
      The estimate is above the cap, so this will probably stop partway.
    </p>
  {/if}
{/if}

<style>
  .figures {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.6em;
  }
  .figures p {
    display: grid;
    align-content: start;
    padding: 0.7em 0.9em;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  strong {
    font-size: 1.2rem;
  }
  .cap {
    align-items: end;
    gap: 0.8em;
  }
</style>
