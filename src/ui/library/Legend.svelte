<script lang="ts">
  import { KINDS } from '../kit/kinds.ts';
  import Swatch from '../kit/Swatch.svelte';
  import { app } from '../state/app.svelte.ts';

  const LEVELS = [
    ['catalog', 'always listed'],
    ['instructions', 'once read'],
    ['resource', 'when needed'],
    ['tool', 'with their skill'],
  ] as const;
  const { selection } = app;
</script>

<div class="legend small">
  {#each LEVELS as [kind, when] (kind)}
    <div class="row">
      <Swatch {kind} filled={false} />
      <span class="truncate">{KINDS[kind].label}<br /><span class="muted">{when}</span></span>
    </div>
  {/each}
  <p class="muted">
    {selection.call
      ? `Filled: in the prompt at call ${selection.call.number}.`
      : 'Each fills when it enters the prompt.'}
  </p>
</div>

<style>
  .legend {
    position: relative;
    container-type: inline-size;
    display: grid;
    grid-template-columns: auto auto;
    gap: 0.6em;
    padding: 0.9em 1.1em;
    border-top: 1px solid var(--line);
    line-height: 1.25;
  }
  .row {
    min-width: 0;
  }
  p {
    grid-column: 1 / -1;
  }
  @media (height < 760px) {
    br + span,
    br {
      display: none;
    }
  }
  @container (width < 18em) {
    br + span,
    br {
      display: none;
    }
  }
  @container (width < 15em) {
    .row {
      gap: 0.3em;
      font-size: 0.86em;
    }
  }
</style>
