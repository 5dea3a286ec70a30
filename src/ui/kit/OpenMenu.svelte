<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import type { MenuGroups } from './menu.ts';

  interface Props {
    anchor: HTMLElement | undefined;
    groups: MenuGroups;
    onclose: () => void;
  }

  const { anchor, groups, onclose }: Props = $props();
</script>

<DropdownMenu.Root bind:open={() => true, onclose}>
  <DropdownMenu.Portal to="main">
    <DropdownMenu.Content
      class="menu"
      customAnchor={anchor}
      align="start"
      sideOffset={4}
      collisionPadding={8}
      preventScroll={false}
    >
      {#each groups.filter((group) => group.length > 0) as group, index (index)}
        {#if index > 0}<DropdownMenu.Separator class="menu-line" />{/if}
        {#each group as { label, icon: Icon, hint, danger, run }, position (position)}
          <DropdownMenu.Item class={['menu-item row', { danger }]} onSelect={run}>
            {#if Icon}<Icon />{/if}
            <span class="grow truncate">{label}</span>
            {#if hint}<span class="muted small">{hint}</span>{/if}
          </DropdownMenu.Item>
        {/each}
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>

<style>
  :global {
    .menu {
      z-index: 50;
      min-width: 13rem;
      max-width: min(26rem, 100vw - 1rem);
      max-height: var(--bits-floating-available-height);
      padding: 0.3rem;
      overflow: auto;
      border: 1px solid var(--line);
      border-radius: 10px;
      outline: 0;
      background: var(--surface);
      box-shadow: var(--shadow);
    }
    .menu-item {
      padding: 0.4em 0.6em;
      border-radius: 6px;
      outline: 0;
      cursor: pointer;
    }
    .menu-item[data-highlighted] {
      background: var(--hover);
    }
    .menu-item.danger {
      color: var(--danger);
    }
    .menu-line {
      margin: 0.3rem 0;
      border-top: 1px solid var(--line);
    }
  }
</style>
