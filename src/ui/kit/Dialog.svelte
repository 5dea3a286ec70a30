<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    description?: string;
    size?: 'narrow' | 'wide' | 'full';
    onclose: () => void;
    children: Snippet;
    /** Buttons, which stay in view while the body scrolls. */
    footer?: Snippet;
  }

  const { title, description, size = 'narrow', onclose, children, footer }: Props = $props();
</script>

<Dialog.Root bind:open={() => true, onclose}>
  <Dialog.Portal>
    <Dialog.Overlay class="dialog-overlay" />
    <Dialog.Content class="dialog {size}">
      <div class="top">
        <div class="grow">
          <Dialog.Title class="dialog-title">{title}</Dialog.Title>
          {#if description}<Dialog.Description class="muted">{description}</Dialog.Description>{/if}
        </div>
      </div>
      <div class="body stack">{@render children()}</div>
      {#if footer}<div class="bottom row wrap">{@render footer()}</div>{/if}
      <Dialog.Close class="button ghost icon dialog-close" aria-label="Close"><X /></Dialog.Close>
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  :global {
    .dialog-overlay {
      position: fixed;
      inset: 0;
      z-index: 40;
      background: light-dark(#1c1d2459, #000a);
    }
    .dialog {
      position: fixed;
      inset: 0;
      z-index: 40;
      display: flex;
      flex-direction: column;
      width: min(34rem, 100vw - 1rem);
      height: fit-content;
      max-height: calc(100dvh - 2rem);
      margin: auto;
      border: 1px solid var(--line);
      border-radius: 14px;
      outline: 0;
      background: var(--surface);
      box-shadow: var(--shadow);
    }
    .dialog.wide {
      width: min(58rem, 100vw - 1rem);
    }
    .dialog.full {
      width: min(84rem, 100vw - 1rem);
      height: calc(100dvh - 2rem);
    }
    .dialog-title {
      font-size: 1.1rem;
      font-weight: 620;
    }
    .dialog-close {
      position: absolute;
      top: 0.8rem;
      right: 0.8rem;
    }
  }
  .top {
    padding: 1rem 3.2rem 0.6rem 1.25rem;
  }
  .body {
    flex: 1 1 auto;
    min-height: 0;
    padding: 0.4rem 1.25rem 1.25rem;
    overflow: auto;
  }
  .bottom {
    justify-content: flex-end;
    padding: 0.75rem 1.25rem;
    border-top: 1px solid var(--line);
  }
</style>
