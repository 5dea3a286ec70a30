<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { untrack } from 'svelte';
  import { Thread } from '../../agent/thread.ts';
  import { Scenes } from '../../analysis/playback/scene.ts';
  import { viewOf } from '../../analysis/thread-view.ts';
  import { factsLookup } from '../../models/facts.ts';
  import type { Replay } from '../../workspace/replay/replay.ts';
  import Filmstrip from '../filmstrip/Filmstrip.svelte';
  import { provenanceOf } from '../present/provenance.ts';
  import Shelf from '../present/Shelf.svelte';
  import ThreadPresentation from '../present/ThreadPresentation.svelte';
  import PromptPane from '../prompt/PromptPane.svelte';
  import Panes from '../shell/Panes.svelte';
  import type { PaneName } from '../state/selection.svelte.ts';
  import Timeline from '../timeline/Timeline.svelte';

  const { replay }: { replay: Replay } = $props();
  const { name, saved, events, files, facts } = untrack(() => replay);
  const view = viewOf(new Thread(events), factsLookup(facts));
  const scenes = new Scenes(
    view,
    files.map(({ path }) => path),
  );
  const day = new Intl.DateTimeFormat('en', { dateStyle: 'long' }).format(saved);

  let selected = $state(view.calls.length);
  let pane = $state<PaneName>('timeline');
  let presenting = $state(false);
  const call = $derived(view.calls[selected - 1]);
  const select = (number: number): void => void (selected = number);
</script>

<div class="replay">
  <header class="row">
    <div class="grow">
      <h1 class="truncate">{name}</h1>
      <p class="muted small">A Skillscope replay of {day}. {provenanceOf(view)}</p>
    </div>
    <button class="button primary" onclick={() => (presenting = true)}><Play />Step through it</button>
  </header>
  <main>
    <Filmstrip {view} {call} onselect={select} />
    <Panes bind:current={pane} editing={false}>
      {#snippet library()}
        <section class="pane" aria-label="Library">
          <div class="pane-header">
            <h2>Library</h2>
            <span class="hint">filled parts are in call {selected}</span>
          </div>
          <div class="shelf"><Shelf scene={scenes.at(call ? call.event + 1 : events.length)} /></div>
          <p class="continue muted small">
            To read the files or go on with this thread, import this file into Skillscope.
          </p>
        </section>
      {/snippet}
      {#snippet timeline()}
        <section class="pane" aria-label="Timeline">
          <div class="pane-header">
            <h2>Timeline</h2>
            <span class="hint">what happened</span>
          </div>
          <Timeline {view} {selected} actions={{ selectCall: select }} />
        </section>
      {/snippet}
      {#snippet prompt()}<PromptPane {view} {call} onselect={select} />{/snippet}
    </Panes>
  </main>
</div>

{#if presenting}<ThreadPresentation title={name} {scenes} onclose={() => (presenting = false)} />{/if}

<style>
  .replay,
  main {
    display: flex;
    flex-direction: column;
    gap: 8px;
    min-height: 0;
  }
  .replay {
    height: 100dvh;
    padding: 8px;
  }
  main {
    flex: 1;
  }
  header {
    padding-left: 8px;
    line-height: 1.3;
  }
  h1 {
    font-size: 1.1rem;
  }
  .shelf {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
    padding: 0.6em;
    font-size: 0.95rem;
  }
  .continue {
    padding: 0.7em 1.2em;
    border-top: 1px solid var(--line);
  }
</style>
