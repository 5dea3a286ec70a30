<script lang="ts">
  import { baseName } from '../../skills/paths.ts';
  import { decodeText } from '../../skills/text.ts';
  import { MEGABYTE } from '../../tools/sandbox/limits.ts';
  import Picture from './Picture.svelte';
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
  const isPage = $derived(/^html?$/.test(extension));
  const megabytes = $derived(isPage ? 2 : 32);
</script>

<div class="preview">
  {#if bytes.length > megabytes * MEGABYTE}
    <p class="muted small">
      A file of this kind has a preview only up to {megabytes} MB. Download it to open it.
    </p>
  {:else if imageType}
    <Picture {bytes} type={imageType} alt="Preview of {name}" />
  {:else if isPage}
    <iframe title="Preview of {name}" sandbox="" srcdoc={previewDocument(decodeText(bytes))}></iframe>
    <p class="muted small">Scripts, links and outside files are off in this preview.</p>
  {:else if extension === 'pdf'}
    {#await import('./PdfPreview.svelte') then { default: PdfPreview }}
      {#key bytes}<PdfPreview {bytes} {name} />{/key}
    {/await}
  {:else}
    <p class="muted small">This kind of file has no preview here. Download it to open it.</p>
  {/if}
</div>

<style>
  .preview {
    display: flex;
    flex-direction: column;
    justify-content: center;
    gap: 0.5em;
    height: 100%;
    text-align: center;
  }
  iframe {
    flex: 1;
    width: 100%;
    min-height: 14em;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: white;
    color-scheme: light;
  }
</style>
