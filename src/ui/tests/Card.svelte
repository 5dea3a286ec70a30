<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    hint?: string;
    kind?: 'danger';
    actions?: Snippet;
    children: Snippet;
  }

  const { title, hint, kind, actions, children }: Props = $props();
</script>

<section class="stack" aria-label={title} data-kind={kind}>
  <div class="row wrap">
    <div class="heading">
      <h3>{title}</h3>
      {#if hint}<p class="muted small">{hint}</p>{/if}
    </div>
    {@render actions?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    gap: 0.6em;
    padding: 0.85em 1em;
    border: 1px solid var(--line);
    border-radius: 12px;
    overflow-wrap: anywhere;
  }
  section[data-kind] {
    border-color: color-mix(in srgb, var(--kind) 45%, transparent);
  }
  .heading {
    flex: 1 1 16em;
  }
</style>
