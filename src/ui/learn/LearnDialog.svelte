<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Compass from '@lucide/svelte/icons/compass';
  import Drama from '@lucide/svelte/icons/drama';
  import { LESSONS } from '../../lessons/lessons.ts';
  import { BE_THE_MODEL } from '../composer/stand-ins.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import { route } from '../state/route.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';
  import { guide } from './guide.svelte.ts';
  import { progress } from './progress.svelte.ts';

  function openGuide(): void {
    guide.open();
    if (route.path !== '/') route.go('/');
    app.closeDialog();
  }

  function beTheModel(): void {
    app.session.startThread();
    app.session.choices.standIn = BE_THE_MODEL;
    app.selection.pane = 'timeline';
    app.closeDialog();
    toasts.show('Now send a message. You will be the one who answers it.');
  }
</script>

<Dialog
  title="Learn"
  description="Each lesson takes a minute or two, in a scratch workspace of its own. None needs a key."
  size="wide"
  onclose={app.closeDialog}
>
  <ol class="tiles" aria-label="Lessons">
    {#each LESSONS as { slug, number, title, summary } (slug)}
      {const path = $derived(`/learn/${slug}`)}
      <li>
        <a
          class="tile"
          href="#{path}"
          aria-current={route.path === path ? 'page' : undefined}
          onclick={app.closeDialog}
        >
          <span class={['mark', { finished: progress.has(slug) }]}>
            {#if progress.has(slug)}<Check /><span class="visually-hidden">
                Finished:
              </span>{:else}{number}{/if}
          </span>
          <b>{title}</b><span class="muted">{summary}</span>
        </a>
      </li>
    {/each}
  </ol>
  <div class="tiles more">
    <button class="tile" onclick={openGuide}>
      <span class="mark"><Compass /></span>
      <b>The one-minute guide</b><span class="muted">Five cards that show you round the screen.</span>
    </button>
    <button class="tile" onclick={beTheModel}>
      <span class="mark"><Drama /></span>
      <b>Be the model</b><span class="muted">See only what the model sees, and choose its next move.</span>
    </button>
  </div>
</Dialog>

<style>
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 0.5em;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .more {
    padding-top: 0.85em;
    border-top: 1px solid var(--line);
  }
  .tile {
    display: grid;
    grid-template-columns: auto 1fr;
    align-content: start;
    column-gap: 0.8em;
    height: 100%;
    padding: 0.7em 0.85em;
    border: 1px solid var(--line);
    border-radius: 10px;
    color: inherit;
    text-decoration: none;
  }
  .tile:hover {
    background: var(--sunken);
  }
  .tile[aria-current] {
    border-color: var(--accent);
  }
  .mark {
    position: relative;
    display: grid;
    grid-row: span 2;
    place-items: center;
    width: 2.2em;
    height: 2.2em;
    margin-top: 0.35em;
    border-radius: 50%;
    background: var(--selected);
    color: var(--accent);
    font-weight: 620;
  }
  .finished {
    background: var(--good);
    color: var(--surface);
  }
</style>
