<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import IconButton from '../kit/IconButton.svelte';
  import type { Player } from './player.svelte.ts';

  const { player }: { player: Player } = $props();
  const last = $derived(player.deck.length - 1);
</script>

<!-- The step buttons are never disabled, as a disabled button would drop the keyboard's focus. -->
<div class="transport row" role="group" aria-label="Playback">
  <IconButton
    icon={ChevronLeft}
    label="Previous step"
    title="Previous step (←)"
    aria-disabled={player.index === 0}
    onclick={() => player.go(player.index - 1)}
  />
  <button
    class="button primary icon play"
    aria-label={player.playing ? 'Pause' : 'Play'}
    title="Play or pause (Space)"
    onclick={() => player.toggle()}
  >
    {#if player.playing}<Pause fill="currentColor" />{:else}<Play fill="currentColor" />{/if}
  </button>
  <IconButton
    icon={ChevronRight}
    label="Next step"
    title="Next step (→)"
    aria-disabled={player.isAtEnd}
    onclick={() => player.go(player.index + 1)}
  />
  <input
    class="grow"
    type="range"
    aria-label="Step"
    aria-valuetext="{player.index + 1} of {last + 1}: {player.slide.title}"
    max={last}
    bind:value={() => player.index, (index) => player.go(index)}
  />
  <span class="count muted number">{player.index + 1} / {last + 1}</span>
  <button class="button ghost speed number" title="Speed (− and +)" onclick={() => player.cycleSpeed()}>
    <span class="visually-hidden">Speed</span>
    {player.speed}×
  </button>
</div>

<style>
  .transport {
    gap: 0.3em;
    font-size: max(0.875rem, 0.85em);
  }
  .play {
    width: 2.6em;
    height: 2.6em;
    border-radius: 50%;
  }
  .transport :global([aria-disabled='true']) {
    opacity: 0.4;
  }
  input {
    height: 2em;
    margin: 0 0.6em;
    cursor: pointer;
  }
  .count {
    min-width: 3.6em;
    text-align: right;
  }
  .speed {
    width: 3.4em;
  }
</style>
