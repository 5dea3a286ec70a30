<script lang="ts">
  import { renderMarkdown } from './markdown.ts';

  const { text }: { text: string } = $props();
</script>

<div class="markdown" {@attach (element) => element.replaceChildren(renderMarkdown(text))}></div>

<style>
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
