<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import type { Scene } from '../../analysis/playback/scene.ts';
  import type { Part } from '../../analysis/playback/shelf.ts';
  import { plural } from '../../skills/text.ts';
  import { KINDS } from '../kit/kinds.ts';

  const { scene }: { scene: Scene } = $props();
  const others = $derived(scene.skillCount - scene.cards.length);

  const STATUSES: Record<Part['status'], string> = {
    held: 'held back',
    loaded: 'in the prompt',
    used: 'used by a command, not read',
    locked: 'not for this role',
  };
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="shelf" role="group" aria-label="Skills" tabindex="0">
  {#each scene.cards as { name, parts, more } (name)}
    <div class="card" data-card>
      <h3 class="truncate">{name}</h3>
      <ul>
        {#each parts as { kind, label, status, arrivesIn }, index (index)}
          {const Icon = $derived(status === 'locked' ? Lock : KINDS[kind].icon)}
          <li
            class={[status, { arriving: arrivesIn }]}
            data-kind={kind}
            data-part
            title="{label}: {STATUSES[status]}"
          >
            <Icon /><span class="label truncate">{label}</span>
            <span class="visually-hidden">{STATUSES[status]}</span>
          </li>
        {/each}
        {#if more > 0}<li class="more muted">+{more}</li>{/if}
      </ul>
    </div>
  {:else}
    <p class="muted">This thread has no skills.</p>
  {/each}
  {#if others > 0}<p class="others muted">and {plural(others, 'more skill')}</p>{/if}
</div>

<style>
  .shelf {
    display: flex;
    flex-direction: column;
    gap: 0.45em;
    min-height: 0;
    overflow: auto;
  }
  .card {
    display: grid;
    flex: 0 1 6.2em;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    gap: 0.25em;
    min-height: min-content;
    padding: 0.35em 0.75em 0.5em;
    border: 1px solid var(--line);
    border-radius: 0.6em;
    background: var(--surface);
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3em;
    margin: 0;
    padding: 0;
    font-size: 0.8em;
    list-style: none;
  }
  li {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.3em;
    max-width: 100%;
    padding: 0.08em 0.5em;
    border: 0.11em solid var(--kind, transparent);
    border-radius: 0.45em;
    font-weight: 540;
  }
  li[data-kind] {
    color: var(--kind);
  }
  li.loaded {
    background: var(--kind);
    color: var(--surface);
  }
  li.arriving {
    box-shadow: 0 0 0 0.28em color-mix(in srgb, var(--kind) 35%, transparent);
  }
  li.used {
    border-style: dashed;
    background: var(--tint);
  }
  li.locked {
    border-color: var(--line-strong);
    color: var(--muted);
  }
  .others {
    padding-left: 0.85em;
    font-size: 0.9em;
  }
  @media (max-width: 900px) and (orientation: portrait) {
    :global(.stage) .label {
      position: absolute;
      width: 1px;
      clip-path: inset(50%);
    }
    :global(.stage) li {
      padding: 0.3em;
    }
    .card {
      padding-inline: 0.5em;
    }
  }
</style>
