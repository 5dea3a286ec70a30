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
    width: min(44rem, 100%);
    margin: 3vh auto 0;
    padding: min(1.5em, 4vw);
    border: 1px solid var(--line);
    border-radius: 12px;
    overflow-wrap: anywhere;
  }
  h3 {
    font-size: 1.2rem;
  }
</style>
