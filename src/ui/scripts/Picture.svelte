<script lang="ts">
  import { toBase64 } from '@exodus/bytes/base64.js';

  const { bytes, type, alt }: { bytes: Uint8Array; type: string; alt: string } = $props();
  let undrawable = $state.raw<Uint8Array>();
</script>

{#if undrawable === bytes}
  <p class="muted small">This file is not a valid image.</p>
{:else}
  <!-- As an image, SVG runs and loads nothing. A data: URL, unlike a blob: URL, never has this page's origin. -->
  <div>
    <img src="data:image/{type};base64,{toBase64(bytes)}" {alt} onerror={() => (undrawable = bytes)} />
  </div>
{/if}

<style>
  div {
    position: relative;
    flex: 1;
    min-height: 14em;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  img {
    position: absolute;
    inset: 0;
    max-width: calc(100% - 1em);
    max-height: calc(100% - 1em);
    margin: auto;
    background: white;
  }
</style>
