<script lang="ts">
  import { toBase64 } from '@exodus/bytes/base64.js';
  import { MEGABYTE } from '../../tools/sandbox/limits.ts';
  import { baseName } from '../../skills/paths.ts';
  import { decodeText } from '../../skills/text.ts';
  import { previewDocument } from './preview-document.ts';

  const IMAGE_TYPES = new Map([
    ...['png', 'jpeg', 'gif', 'webp', 'avif', 'bmp'].map((name) => [name, name] as const),
    ['jpg', 'jpeg'],
    ['svg', 'svg+xml'],
    ['ico', 'x-icon'],
  ]);

  const { path, bytes }: { path: string; bytes: Uint8Array } = $props();

  const name = $derived(baseName(path));
  const extension = $derived(name.split('.').at(-1)!.toLowerCase());
  const imageType = $derived(IMAGE_TYPES.get(extension));
  const megabytes = $derived(imageType ? 32 : 2);
  let undrawable = $state.raw<Uint8Array>();
</script>

<div class="preview">
  {#if !imageType && !/^html?$/.test(extension)}
    <p>This kind of file has no preview here. Download it to open it.</p>
  {:else if bytes.length > megabytes * MEGABYTE}
    <p>A file of this kind has a preview only up to {megabytes} MB. Download it to open it.</p>
  {:else if undrawable === bytes}
    <p>{name} is not a valid image.</p>
  {:else if imageType}
    <!-- As an image, SVG runs and loads nothing. A data: URL, unlike a blob: URL, never has this page's origin. -->
    <div class="picture">
      <img
        src="data:image/{imageType};base64,{toBase64(bytes)}"
        alt="Preview of {name}"
        onerror={() => (undrawable = bytes)}
      />
    </div>
  {:else}
    <iframe title="Preview of {name}" sandbox="" srcdoc={previewDocument(decodeText(bytes))}></iframe>
    <p>Scripts, links and outside files are off in this preview.</p>
  {/if}
</div>

<style>
  .preview {
    display: flex;
    flex-direction: column;
    gap: 0.5em;
    height: 100%;
  }
  iframe,
  .picture {
    flex: 1;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: white;
    color-scheme: light;
  }
  iframe {
    width: 100%;
    min-height: 20em;
  }
  .picture {
    display: grid;
    place-items: center;
    padding: 0.75em;
    background: repeating-conic-gradient(#f1f1f1 0 25%, white 0 50%) 0 0 / 16px 16px;
  }
  img {
    max-width: 100%;
  }
  p {
    color: var(--muted);
    font-size: var(--small);
    text-align: center;
  }
</style>
