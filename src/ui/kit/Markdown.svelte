<script lang="ts" module>
  /** Past this, parsing could hold up the page, and the text shows as it was written. */
  const MAX_CHARS = 200_000;
  let render = $state.raw<(element: Element, text: string) => void>();

  // The libraries load after the first paint. Until then text shows as written, which is how plain prose looks anyway.
  function loadRenderer(): void {
    requestAnimationFrame(async () => (render ??= (await import('./markdown.ts')).showMarkdown));
  }
</script>

<script lang="ts">
  const { text }: { text: string } = $props();
</script>

{#if render && text.length <= MAX_CHARS}
  <div class="markdown" {@attach (element) => render!(element, text)}></div>
{:else}
  <div class="markdown written" {@attach loadRenderer}>{text}</div>
{/if}

<style>
  .written {
    white-space: pre-wrap;
  }
  .markdown {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6em;
    overflow-wrap: anywhere;

    :global {
      h1 {
        font-size: 1.35em;
      }
      h2 {
        font-size: 1.15em;
      }
      :is(ul, ol) {
        margin: 0;
        padding-left: 1.4em;
      }
      code {
        padding: 0.1em 0.3em;
        border-radius: 4px;
        background: var(--sunken);
      }
      pre {
        margin: 0;
        padding: 0.7em;
        border-radius: var(--radius);
        background: var(--sunken);
        white-space: pre-wrap;
      }
      pre code {
        padding: 0;
      }
      blockquote {
        margin: 0;
        padding-left: 0.8em;
        border-left: 3px solid var(--line-strong);
        color: var(--muted);
      }
      table {
        border-collapse: collapse;
      }
      :is(th, td) {
        padding: 0.3em 0.6em;
        border: 1px solid var(--line);
        text-align: left;
      }
      hr {
        width: 100%;
        border: 0;
        border-top: 1px solid var(--line);
      }
    }
  }
</style>
