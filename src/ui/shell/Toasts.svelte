<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../kit/IconButton.svelte';
  import { toasts, type Toast } from '../state/toasts.svelte.ts';

  async function act(toast: Toast): Promise<void> {
    toasts.dismiss(toast);
    await toast.action?.run();
  }
</script>

<div class="toasts" aria-live="polite">
  {#each toasts.shown as toast (toast)}
    <div class="notice" data-kind={toast.isError ? 'danger' : undefined}>
      <p>{toast.text}</p>
      {#if toast.action}<button class="button small" onclick={() => act(toast)}>
          {toast.action.label}
        </button>{/if}
      <IconButton icon={X} label="Dismiss" small onclick={() => toasts.dismiss(toast)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    top: 0.5rem;
    left: 50%;
    z-index: 60;
    display: grid;
    gap: 0.4rem;
    width: max-content;
    max-width: min(36rem, 100vw - 1rem);
    translate: -50%;
  }
  .notice {
    flex-wrap: nowrap;
    background: var(--tint, var(--surface));
    box-shadow: var(--shadow);
    pointer-events: auto;
  }
  p {
    flex-basis: auto;
  }
</style>
