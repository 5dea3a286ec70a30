<script lang="ts">
  import { CONVERSATIONS, type Costs } from '../../lessons/story/story.ts';
  import CompareChart from '../compare/CompareChart.svelte';

  const { costs }: { costs: Costs } = $props();
  const NAMES = { eager: 'Load everything', inline: 'Load on demand' };
  const SERVICES = [
    { key: 'quiet', name: 'A quiet service', meaning: 'each conversation starts afresh' },
    { key: 'busy', name: 'A busy service', meaning: 'conversations share a discount on their common start' },
  ] as const;
</script>

<div class="costs">
  {#each SERVICES as { key, name, meaning } (key)}
    <div class="case">
      <h3>{name} with {costs.skillCount} skills <span class="muted">{meaning}</span></h3>
      <CompareChart
        projection={costs[key]}
        conversations={CONVERSATIONS}
        strategies={['eager', 'inline']}
        names={NAMES}
      />
    </div>
  {/each}
  <p class="muted">{costs.assumptions}</p>
</div>

<style>
  .costs {
    display: grid;
    align-content: safe center;
    gap: 0.5em;
    min-height: 100%;
  }
  .case {
    padding: 0.6em 1.3em 0.2em;
    border: 1px solid var(--line);
    border-radius: 0.6em;
    background: var(--surface);
    font-size: 0.9em;
  }
  h3 {
    font-size: 1.25em;
  }
  h3 span {
    margin-left: 0.3em;
    font-size: 0.8em;
    font-weight: 400;
  }
  p {
    font-size: max(0.72rem, 0.8em);
  }
</style>
