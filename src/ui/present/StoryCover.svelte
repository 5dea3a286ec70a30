<script lang="ts">
  import { KINDS } from '../kit/kinds.ts';

  const PARTS = [
    { kind: 'catalog', name: 'A description', what: 'What the skill is for', when: 'Always in view' },
    {
      kind: 'instructions',
      name: 'Instructions',
      what: 'How to do the job',
      when: 'Read when the job comes up',
    },
    { kind: 'tool', name: 'Tools', what: 'What it may act on', when: 'Come with the instructions' },
    { kind: 'resource', name: 'Resources', what: 'Details to look up', when: 'Opened only if needed' },
  ] as const;
</script>

<div class="cover">
  <h3>Agent Skills</h3>
  <p class="lead muted">A skill is a folder that teaches an AI one job. It opens a little at a time.</p>
  <ol>
    {#each PARTS as { kind, name, what, when } (kind)}
      {const Icon = $derived(KINDS[kind].icon)}
      <li data-kind={kind}>
        <Icon />
        <b>{name}</b>
        <span>{what}</span>
        <span class="when">{when}</span>
      </li>
    {/each}
  </ol>
</div>

<style>
  .cover {
    display: grid;
    align-content: safe center;
    min-height: 100%;
    text-align: center;
  }
  h3 {
    font-size: 4.2em;
    letter-spacing: -0.035em;
    line-height: 1.15;
  }
  .lead {
    font-size: 1.5em;
  }
  ol {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 15.5em));
    justify-content: center;
    gap: 1em;
    margin: 2.2em 0 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    justify-items: center;
    align-content: start;
    gap: 0.2em;
    padding: 1.3em 0.7em;
    border: 0.12em solid var(--kind);
    border-radius: 0.8em;
    background: var(--surface);
  }
  li :global(svg) {
    color: var(--kind);
    font-size: 2.2em;
  }
  b {
    margin-top: 0.3em;
    font-size: 1.35em;
  }
  .when {
    margin-top: 0.7em;
    color: var(--kind);
    font-size: 0.95em;
    font-weight: 580;
  }
  @media (max-width: 900px) {
    h3 {
      font-size: 2.8em;
    }
    .lead {
      font-size: 1.15em;
    }
    ol {
      margin-top: 1.2em;
    }
  }
  @media (max-width: 900px) and (orientation: portrait) {
    ol {
      grid-template-columns: repeat(2, minmax(0, 15em));
    }
  }
</style>
