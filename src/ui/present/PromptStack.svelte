<script lang="ts">
  import { LAYER_KINDS } from '../../agent/layers.ts';
  import { formatTokens } from '../../analysis/format.ts';
  import type { Scene } from '../../analysis/playback/scene.ts';
  import { KINDS } from '../kit/kinds.ts';

  const { scene }: { scene: Scene } = $props();
</script>

<div class={['sheet', { reading: scene.call }]}>
  <div class="meter" aria-hidden="true">
    {#each LAYER_KINDS as kind (kind)}
      <span data-kind={kind} style:width="{(100 * scene.sizes[kind]) / scene.largest}%"></span>
    {/each}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <ol aria-label="Parts of the prompt" tabindex="0">
    {#each scene.blocks as { key, kind, title, excerpt, tokens, isNew } (key)}
      {const Icon = $derived(KINDS[kind].icon)}
      <li
        class={{ new: isNew, sliver: !title }}
        data-kind={kind}
        data-block
        style:flex-basis="{(100 * tokens) / scene.largest}%"
      >
        {#if title}
          <p class="line row">
            <Icon /><b class="grow truncate">{title}</b><span class="number">{formatTokens(tokens)}</span>
          </p>
          <p class="excerpt"><span>{excerpt}</span></p>
        {:else}
          <span class="visually-hidden">The model’s request</span>
        {/if}
      </li>
    {/each}
  </ol>
  {#if scene.call}{#key scene.call}<span class="sweep"></span>{/key}{/if}
</div>

<style>
  .sheet {
    position: relative;
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    gap: 0.45em;
    padding: 0.55em;
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: 0.6em;
    background: var(--surface);
  }
  .reading {
    border-color: var(--accent);
    box-shadow: 0 0 0 0.2em var(--selected);
  }
  .meter {
    display: flex;
    height: 0.5em;
    overflow: hidden;
    border-radius: 0.25em;
    background: var(--hover);
  }
  .meter span {
    background: var(--kind);
    transition: width var(--travel);
  }
  ol {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 0.16em;
    margin: 0;
    padding: 0;
    overflow: auto;
    list-style: none;
  }
  li {
    display: flex;
    flex-direction: column;
    min-height: 1.55em;
    padding: 0 0.55em;
    overflow: hidden;
    border-left: 0.25em solid var(--kind);
    border-radius: 0.3em;
    background: var(--tint);
  }
  .line {
    flex: none;
    height: 1.72em;
    color: var(--kind);
    font-size: 0.9em;
  }
  /* Only whole lines show. */
  .excerpt {
    flex: 1;
    height: 0;
    margin-bottom: 0.2em;
    overflow: hidden;
    color: var(--muted);
    font-size: 0.8em;
    overflow-wrap: anywhere;
    container-type: size;
  }
  .excerpt span {
    display: block;
    max-height: round(down, 100cqh, 1lh);
    overflow: hidden;
  }
  .new {
    min-height: 4.1em;
    background: var(--kind);
    animation: land var(--travel) backwards;
  }
  .new p {
    color: var(--surface);
  }
  .sliver {
    flex: none !important;
    height: 0.2em;
    min-height: 0;
    background: color-mix(in srgb, var(--kind) 30%, var(--surface));
  }
  .sweep {
    position: absolute;
    inset: 0;
    background: linear-gradient(transparent 70%, color-mix(in srgb, var(--accent) 30%, transparent));
    translate: 0 100%;
    animation: sweep calc(1.5 * var(--travel)) linear;
  }
  @keyframes land {
    0%,
    55% {
      opacity: 0;
    }
  }
  @keyframes sweep {
    from {
      translate: 0 -100%;
    }
  }
</style>
