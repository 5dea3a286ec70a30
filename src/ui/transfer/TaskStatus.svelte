<script lang="ts">
  import { plural } from '../../skills/text.ts';
  import type { Task } from './task.svelte.ts';

  const { task, outcome }: { task: Task; outcome: string } = $props();
</script>

{#if task.progress}
  {const { step, done, total } = $derived(task.progress)}
  <label class="field">
    <span>
      {step}
      {#if total}<span class="muted number">
          {done?.toLocaleString('en')} of {plural(total, 'file')}
        </span>{/if}
    </span>
    {#if total}<progress value={done} max={total}></progress>{:else}<progress></progress>{/if}
  </label>
{:else if task.error}
  <div class="notice" data-kind="danger" role="alert"><p><b>{outcome}</b> {task.error}</p></div>
{/if}

<style>
  progress {
    width: 100%;
  }
  .number {
    margin-left: 0.4em;
    font-weight: normal;
  }
</style>
