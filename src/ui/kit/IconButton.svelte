<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    icon: Component;
    /** Its name for screen readers and, unless `title` says more, its tooltip. */
    label: string;
    small?: boolean;
  }
  const { icon: Icon, label, small, ...attributes }: Props = $props();
</script>

<button class={['button ghost icon', { small }]} aria-label={label} title={label} {...attributes}>
  <Icon />
</button>
