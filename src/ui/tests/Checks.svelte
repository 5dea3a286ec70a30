<script lang="ts">
  import type { Check } from '../../evals/expectations.ts';
  import StatusMark from './StatusMark.svelte';

  const { checks }: { checks: readonly Check[] } = $props();
</script>

<ul class="small">
  {#each checks as { label, passed, detail }, index (index)}
    <li>
      <StatusMark status={passed ? 'passed' : 'failed'} />
      <p>
        {label}
        {#if detail}<span class="muted">– {detail}</span>{/if}
      </p>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.25em;
    margin: 0;
    padding: 0;
  }
  li {
    display: flex;
    gap: 0.5em;
  }
</style>
