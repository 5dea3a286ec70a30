<script lang="ts">
  import { plural } from '../../skills/text.ts';
  import { diffRows } from './diff-rows.ts';

  const STEP = 500;
  const SIGNS = { added: '+', removed: '−', same: '', gap: '⋯' };
  const KINDS = { added: 'good', removed: 'danger', same: undefined, gap: undefined };

  const { before, after }: { before: string; after: string } = $props();
  const rows = $derived(diffRows(before, after));
  let limit = $state(STEP);
</script>

{#if !rows}
  <p>These texts differ too much to compare line by line.</p>
{:else if rows.length === 0}
  <p>The text is the same.</p>
{:else}
  <div class="diff">
    {#each rows.slice(0, limit) as row, index (index)}
      <div class="line" data-kind={KINDS[row.kind]}>
        <span class="number" aria-hidden="true">{row.line}</span>
        <span class="sign">{SIGNS[row.kind]}</span>
        <span class="text">
          {#each row.parts as { text, isChanged }, at (at)}<span class={{ changed: isChanged }}>
              {text}
            </span>{/each}
        </span>
      </div>
    {/each}
  </div>
  {#if rows.length > limit}
    <button class="button small" onclick={() => (limit += STEP)}>
      Show more of {plural(rows.length, 'line')}
    </button>
  {/if}
{/if}

<style>
  p {
    color: var(--muted);
  }
  .diff {
    flex: none;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    font: var(--small) / 1.6 var(--mono);
  }
  .line {
    display: grid;
    grid-template-columns: 4ch 3ch minmax(0, 1fr);
    padding: 0 0.5rem;
  }
  .line[data-kind] {
    background: var(--tint);
  }
  .number,
  .sign {
    color: var(--muted);
    text-align: right;
    user-select: none;
  }
  .sign {
    text-align: center;
  }
  .text {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .changed {
    border-radius: 2px;
    background: color-mix(in srgb, var(--kind) 24%, transparent);
  }
</style>
