<script lang="ts">
  import { toBase64 } from '@exodus/bytes/base64.js';

  const { bytes, type, alt }: { bytes: Uint8Array; type: string; alt: string } = $props();
  let undrawable = $state.raw<Uint8Array>();
</script>

{#if undrawable === bytes}
  <p class="muted small">This file is not a valid image.</p>
{:else}
  <!-- As an image, SVG runs and loads nothing. A data: URL, unlike a blob: URL, never has this page's origin. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div tabindex="0" role="group" aria-label="Picture">
    <img src="data:image/{type};base64,{toBase64(bytes)}" {alt} onerror={() => (undrawable = bytes)} />
  </div>
{/if}

<style>
  div {
    display: grid;
    flex: 1 1 0;
    min-height: 14em;
    padding: 0.5em;
    overflow: auto;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  img {
    max-width: 100%;
    margin: auto;
    background: white;
  }
</style>
