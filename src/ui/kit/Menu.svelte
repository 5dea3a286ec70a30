<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { MenuGroups } from './menu.ts';

  interface Props extends HTMLButtonAttributes {
    /** Asked for only while the menu is open. */
    groups: () => MenuGroups;
    children: Snippet;
  }

  const { groups, children, ...attributes }: Props = $props();
  let anchor = $state<HTMLElement>();
</script>

<button
  class="button ghost"
  aria-haspopup="menu"
  aria-expanded={Boolean(anchor)}
  onclick={(event) => (anchor = event.currentTarget)}
  {...attributes}
>
  {@render children()}
</button>

{#if anchor}
  {#await import('./OpenMenu.svelte') then { default: OpenMenu }}
    <OpenMenu {anchor} groups={groups()} onclose={() => (anchor = undefined)} />
  {/await}
{/if}
