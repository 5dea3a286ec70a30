<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    onsubmit: () => unknown;
    children: Snippet;
  }

  const { title, onsubmit, children }: Props = $props();
</script>

<form
  class="stack"
  onsubmit={(event) => {
    event.preventDefault();
    onsubmit();
  }}
>
  <h3>{title}</h3>
  {@render children()}
</form>

<style>
  form {
    width: min(42rem, 100%);
    margin: 0 auto;
    padding: 0 2px 4px;
    overflow-wrap: anywhere;
  }
  h3 {
    font-size: 1.2rem;
  }
</style>
