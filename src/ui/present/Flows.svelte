<script lang="ts">
  import { prefersReducedMotion } from 'svelte/motion';
  import type { LayerKind } from '../../agent/layers.ts';
  import type { Scene } from '../../analysis/playback/scene.ts';

  const { scene, tempo }: { scene: Scene; tempo: number } = $props();
  const TRAVEL_MS = 900;
  let overlay: HTMLElement;
  let size = $state<DOMRectReadOnly>();
  let ribbons = $state.raw<{ kind: LayerKind; path: string }[]>([]);

  interface Flow {
    kind: LayerKind;
    part: HTMLElement;
    block: HTMLElement;
  }

  /** The shelf and the prompt draw their parts and blocks in the scene's order. */
  function findFlows(): Flow[] {
    const drawn = (name: string): HTMLElement[] => [
      ...overlay.parentElement!.querySelectorAll<HTMLElement>(`[data-${name}]:not([data-ghost])`),
    ];
    const [parts, blocks] = [drawn('part'), drawn('block')];
    return scene.cards
      .flatMap((card) => card.parts)
      .flatMap(({ kind, arrivesIn }, index) => {
        const block = arrivesIn && blocks[scene.blocks.findIndex(({ layers }) => layers.includes(arrivesIn))];
        return block ? [{ kind, part: parts[index]!, block }] : [];
      });
  }

  function boxOf(element: Element): DOMRect {
    const origin = overlay.getBoundingClientRect();
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(x - origin.x, y - origin.y, width, height);
  }

  function ribbonOf({ part, block }: Flow): string {
    const [from, to] = [boxOf(part), boxOf(block)];
    const start = boxOf(part.closest('[data-card]')!).right;
    const middle = (start + to.left) / 2;
    const curve = (x: number, fromY: number, toY: number): string =>
      `C${middle} ${fromY} ${middle} ${toY} ${x} ${toY}`;
    return `M${start} ${from.top} ${curve(to.left, from.top, to.top)} V${to.bottom} ${curve(start, to.bottom, from.bottom)} Z`;
  }

  /** A copy of the part leaves the library and lands on its block. */
  function fly({ part, block }: Flow, order: number): void {
    const [from, to] = [boxOf(part), boxOf(block)];
    const ghost = part.cloneNode(true) as HTMLElement;
    ghost.dataset.ghost = '';
    overlay.lastElementChild!.append(ghost);
    const start = `${from.x}px ${from.y}px`;
    const end = `${to.x + (to.width - from.width) / 2}px ${to.y + (to.height - from.height) / 2}px`;
    const flight = ghost.animate(
      [
        { translate: start, scale: 1, easing: 'ease-in-out' },
        { translate: end, scale: 1.5, opacity: 1, offset: 0.8 },
        { translate: end, scale: 1.5, opacity: 0 },
      ],
      { duration: TRAVEL_MS / tempo, delay: (order * 70) / tempo, fill: 'both' },
    );
    flight.onfinish = () => ghost.remove();
  }

  $effect(() => {
    void size;
    const flows = findFlows();
    for (const end of [flows[0]?.part, flows.at(-1)?.block]) end?.scrollIntoView({ block: 'nearest' });
    ribbons = flows.map((flow) => ({ kind: flow.kind, path: ribbonOf(flow) }));
  });

  $effect(() => {
    if (tempo > 0 && !prefersReducedMotion.current) findFlows().forEach(fly);
    return () => overlay?.lastElementChild!.replaceChildren();
  });
</script>

<div class="overlay" aria-hidden="true" bind:this={overlay} bind:contentRect={size}>
  <svg>
    {#each ribbons as { kind, path }, index (index + path)}<path data-kind={kind} d={path} />{/each}
  </svg>
  <div class="ghosts"></div>
</div>

<style>
  .overlay,
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  path {
    fill: var(--kind);
    opacity: 0.3;
    animation: pour calc(var(--travel) * 0.8) ease-in-out;
  }
  .ghosts {
    font-size: 0.8em;
  }
  .ghosts > :global([data-ghost][data-part][data-kind]) {
    position: absolute;
    box-shadow: var(--shadow);
  }
  @keyframes pour {
    from {
      clip-path: inset(0 100% 0 0);
    }
    to {
      clip-path: inset(0);
    }
  }
</style>
