<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import type { Estimate } from '../../evals/estimate.ts';
  import { formatSpending } from '../../evals/report.ts';
  import { app } from '../state/app.svelte.ts';
  import CostPreview from './CostPreview.svelte';
  import type { ModelJob } from './model-job.svelte.ts';

  interface Props {
    job: ModelJob<unknown>;
    estimate: Estimate;
    /** The name of the button that submits the form around this. */
    action: string;
    step: string;
  }

  const { job, estimate, action, step }: Props = $props();
  const { choices } = app.session;
</script>

{#if !choices.isLive}
  <p class="notice" data-kind="warning">This takes a live model. Add a key in Settings and choose a model.</p>
{:else if job.running}
  <div class="row wrap">
    <progress aria-label="Working"></progress>
    <p class="grow" role="status">{step}…</p>
    {#if job.spending}<span class="muted small">{formatSpending({ ...job.spending, unsure: 0 })}</span>{/if}
    <button class="button" type="button" onclick={() => job.stop()}>Cancel</button>
  </div>
{:else}
  <CostPreview {estimate} tester={choices} />
  {#if job.error}<p class="notice" data-kind="danger" role="alert">{job.error}</p>{/if}
  <p><button class="button primary"><Sparkles />{action}</button></p>
{/if}
