<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** What it holds, in a word or two, for while it is closed. */
    badge?: string;
    open?: boolean;
    children: Snippet;
  }

  let { title, badge, open = $bindable(false), children }: Props = $props();
</script>

<details bind:open>
  <summary>
    {title}
    {#if badge}<span class="badge">{badge}</span>{/if}
  </summary>
  <div class="stack">{@render children()}</div>
</details>

<style>
  details {
    padding-top: 0.85em;
    border-top: 1px solid var(--line);
  }
  summary {
    font-weight: 620;
  }
  .badge {
    margin-left: 0.4em;
  }
  .stack {
    margin-top: 0.7em;
  }
</style>
