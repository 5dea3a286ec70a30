<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Menu from '../kit/Menu.svelte';
  import type { MenuGroups } from '../kit/menu.ts';

  const { text, menu }: { text: string; menu?: () => MenuGroups } = $props();
</script>

<div class="message">
  {#if menu}
    <Menu
      groups={menu}
      class="button ghost icon small"
      aria-label="Rerun or save as a test"
      title="Rerun or save as a test"
    >
      <Ellipsis />
    </Menu>
  {/if}
  <p data-kind="conversation">{text}</p>
</div>

<style>
  .message {
    display: flex;
    align-items: center;
    justify-content: flex-end;
    gap: 0.3em;
    padding: 0.35em 0 0.35em 2em;
  }
  p {
    min-width: 0;
    padding: 0.45em 0.9em;
    border: 1px solid color-mix(in srgb, var(--kind) 22%, transparent);
    border-radius: 14px 14px 4px 14px;
    background: var(--tint);
    font-weight: 500;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
