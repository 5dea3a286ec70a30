<script lang="ts">
  import { formatMoney, formatTokens } from '../../analysis/format.ts';
  import { totalCost } from '../../analysis/ledger.ts';
  import type { Scene } from '../../analysis/playback/scene.ts';
  import type { Slide } from '../../analysis/playback/steps.ts';
  import { plural } from '../../skills/text.ts';
  import Conversation from './Conversation.svelte';
  import Flows from './Flows.svelte';
  import PromptStack from './PromptStack.svelte';
  import Shelf from './Shelf.svelte';

  interface Props {
    scene: Scene;
    focus?: Slide['focus'];
    /** How fast new material travels. At 0 it is simply there. */
    tempo: number;
  }

  const { scene, focus, tempo }: Props = $props();
  const isReported = $derived(scene.calls.every(({ basis }) => basis === 'reported'));
</script>

{#snippet heading(name: string, meaning: string, figure: string, unit: string)}
  <div class="heading">
    <h3>{name} <span class="muted">{meaning}</span></h3>
    <p class="muted"><b class="number">{figure}</b> {unit}</p>
  </div>
{/snippet}

<div class="stage" style:--travel="{tempo ? 0.9 / tempo : 0}s">
  <div class={['column', { focused: focus === 'library' }]}>
    {@render heading(
      'Library',
      'what the model could read',
      `≈${formatTokens(scene.heldBack)}`,
      'tokens held back',
    )}
    <Shelf {scene} />
  </div>
  <div class={['column', { focused: focus === 'prompt' }]}>
    {@render heading(
      'Prompt',
      'what the model reads',
      `${scene.call?.basis === 'reported' || scene.total === 0 ? '' : '≈'}${formatTokens(scene.total)}`,
      scene.call ? `tokens, read whole at call ${scene.call.number}` : 'tokens',
    )}
    <PromptStack {scene} />
  </div>
  <div class={['column', { focused: focus === 'conversation' }]}>
    {@render heading(
      'Conversation',
      'what happens',
      formatMoney(totalCost(scene.calls)),
      `for ${plural(scene.calls.length, 'model call')}${isReported ? '' : ', simulated'}`,
    )}
    <Conversation remarks={scene.remarks} />
  </div>
  <Flows {scene} {tempo} />
</div>

<style>
  .stage {
    position: relative;
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 28fr) minmax(0, 24fr) minmax(0, 20fr);
    gap: 1.4em;
    height: 100%;
    min-height: 16em;
    contain: size;
    padding-block: 0.1em 0.4em;
  }
  .column {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    gap: 0.45em;
    border-radius: 0.6em;
    outline: 0.16em solid transparent;
    outline-offset: 0.45em;
    transition: outline-color 0.4s;
  }
  .column:first-child {
    margin-right: 2.2em;
  }
  .focused {
    outline-color: var(--accent);
  }
  h3 {
    font-size: 1.1em;
  }
  h3 span {
    margin-left: 0.3em;
    font-size: 0.82em;
    font-weight: 400;
  }
  .heading p {
    font-size: 0.9em;
    line-height: 1.15;
    white-space: nowrap;
  }
  b {
    color: var(--text);
    font-size: 1.7em;
    letter-spacing: -0.02em;
  }
  @media (max-width: 900px) and (orientation: portrait) {
    .stage {
      grid-template: minmax(0, 5fr) minmax(0, 2fr) / minmax(0, 42fr) minmax(0, 58fr);
      gap: 0.7em 1.1em;
    }
    .column {
      outline-offset: 0.2em;
    }
    .column:first-child {
      margin: 0;
    }
    .column:nth-child(3) {
      grid-column: 1 / -1;
    }
    .column:nth-child(3) .heading {
      display: flex;
      align-items: baseline;
      justify-content: space-between;
    }
    h3 span {
      display: none;
    }
    b {
      font-size: 1.15em;
    }
  }
</style>
