<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import X from '@lucide/svelte/icons/x';
  import { untrack, type Snippet } from 'svelte';
  import type { Deck } from '../../analysis/playback/steps.ts';
  import IconButton from '../kit/IconButton.svelte';
  import { Player } from './player.svelte.ts';
  import Stage from './Stage.svelte';
  import Transport from './Transport.svelte';

  interface Props {
    title: string;
    /** What the audience should know of where the replies and figures come from. */
    note: string;
    deck: Deck;
    onclose: () => void;
    /** Draws the slides that have no scene. */
    figure?: Snippet<[Player]>;
  }

  const { title, note, deck, onclose, figure }: Props = $props();
  const player = new Player(untrack(() => deck));
  const { slide } = $derived(player);
  const seconds = $derived(slide.seconds / player.speed);
  let screen: HTMLElement;

  function toggleFullScreen(): void {
    if (!document.fullscreenEnabled) return;
    void (document.fullscreenElement ? document.exitFullscreen() : screen.requestFullscreen());
  }

  // Remote controls send the page keys.
  const KEYS: [keys: string[], run: () => void][] = [
    [[' ', 'k'], () => player.toggle()],
    [['arrowright', 'pagedown'], () => player.go(player.index + 1)],
    [['arrowleft', 'pageup'], () => player.go(player.index - 1)],
    [['home'], () => player.go(0)],
    [['end'], () => player.go(Infinity)],
    [['+', '='], () => player.changeSpeed(1)],
    [['-'], () => player.changeSpeed(-1)],
    [['f'], toggleFullScreen],
  ];

  function onkeydown(event: KeyboardEvent): void {
    // The shortcuts of the page behind must not open anything over the presentation.
    event.stopPropagation();
    const run = KEYS.find(([keys]) => keys.includes(event.key.toLowerCase()))?.[1];
    const pressesButton = event.key === ' ' && event.target instanceof HTMLButtonElement;
    if (!run || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    run();
  }

  /** Otherwise the page behind would start an import. */
  const ignore = (event: Event): void => event.preventDefault();

  function open(dialog: HTMLDialogElement): () => void {
    dialog.showModal();
    screen.focus();
    return () => dialog.close();
  }

  $effect(() => {
    if (!player.playing || !slide) return;
    const timer = setTimeout(() => player.advance(), seconds * 1000);
    return () => clearTimeout(timer);
  });
</script>

<svelte:window onkeydowncapture={onkeydown} />

<!-- A native modal is drawn above everything, so no dialog, toast or setting can show through. -->
<dialog aria-label="Presentation" {onclose} onpaste={ignore} ondrop={ignore} {@attach open}>
  <div class="screen" tabindex="-1" bind:this={screen}>
    <div class="top row">
      <h2 class="truncate">{title}</h2>
      <p class="note grow muted">{note}</p>
      <p class="keys muted"><kbd>Space</kbd> play <kbd>←</kbd><kbd>→</kbd> step <kbd>F</kbd> full screen</p>
      {#if document.fullscreenEnabled}
        <IconButton icon={Maximize} label="Full screen" title="Full screen (F)" onclick={toggleFullScreen} />
      {/if}
      <IconButton icon={X} label="End presentation" title="End presentation (Esc)" onclick={onclose} />
    </div>

    <div class="figure">
      {#if slide.scene}
        <Stage scene={slide.scene} focus={slide.focus} tempo={player.stepped ? player.speed : 0} />
      {:else}
        {@render figure?.(player)}
      {/if}
    </div>

    <div class="caption" data-kind={slide.kind} role="status">
      <h3>{slide.title}</h3>
      <p>{slide.detail}</p>
      {#key slide}
        {#if player.playing}
          {#key seconds}<span class="timer" style:animation-duration="{seconds}s"></span>{/key}
        {/if}
      {/key}
    </div>
    <Transport {player} />
  </div>
</dialog>

<style>
  dialog {
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    padding: 0;
    border: 0;
    color: inherit;
  }
  /* Everything on the stage is sized in em, so that it grows with the screen. */
  .screen {
    display: grid;
    grid-template: auto 1fr auto auto / minmax(0, 1fr);
    gap: 0.6em;
    height: 100%;
    padding: 0.5em 1.6em 0.6em;
    overflow: auto;
    outline: 0;
    background: var(--page);
    color: var(--text);
    font-size: max(13px, min(1.27vw, 2.25vh));
    line-height: 1.35;
  }
  .top {
    gap: 0.3em;
    font-size: max(0.75rem, 0.8em);
  }
  h2 {
    max-width: 45%;
    margin-right: 0.7em;
  }
  .keys {
    margin-right: 0.6em;
    white-space: nowrap;
  }
  kbd {
    margin-left: 0.9em;
    padding: 0.05em 0.4em;
    border: 1px solid var(--line-strong);
    border-radius: 0.3em;
    font-family: inherit;
  }
  kbd + kbd:nth-child(3) {
    margin-left: 0.2em;
  }
  :fullscreen .keys {
    display: none;
  }
  .caption {
    position: relative;
    display: grid;
    align-content: center;
    gap: 0.15em;
    height: 7.1em;
    padding: 0 1.3em;
    overflow: hidden;
    border-left: 0.35em solid var(--kind, var(--accent));
    border-radius: 0.6em;
    background: var(--surface);
    overflow-wrap: anywhere;
  }
  h3 {
    overflow: hidden;
    font-size: 1.75em;
    letter-spacing: -0.02em;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .caption p {
    display: -webkit-box;
    overflow: hidden;
    font-size: 1.25em;
    text-wrap: pretty;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .timer {
    position: absolute;
    inset: auto 0 0;
    height: 0.18em;
    background: var(--kind, var(--accent));
    scale: 0 1;
    transform-origin: left;
    animation: elapse linear forwards;
  }
  @keyframes elapse {
    to {
      scale: 1 1;
    }
  }
  @media (max-width: 900px) {
    .screen {
      padding: 0.3em 0.6em 0.5em;
    }
    .top {
      flex-wrap: wrap;
      row-gap: 0;
    }
    h2 {
      flex: 1;
      max-width: none;
      font-size: 0.875rem;
    }
    .note {
      flex-basis: 100%;
      order: 1;
    }
    .keys {
      display: none;
    }
    .caption {
      height: auto;
      min-height: 7.1em;
      padding: 0.6em 0.8em;
    }
    h3 {
      font-size: 1.3em;
      white-space: normal;
    }
    .caption p {
      display: block;
      font-size: 1.08em;
    }
  }
</style>
