<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import { undoChanges, type Revision } from '../../agent/files.ts';
  import type { Prompt } from '../../agent/layers.ts';
  import Composer from '../composer/Composer.svelte';
  import Filmstrip from '../filmstrip/Filmstrip.svelte';
  import Library from '../library/Library.svelte';
  import PromptPane from '../prompt/PromptPane.svelte';
  import { app } from '../state/app.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';
  import { testEntries } from '../tests/message-menu.ts';
  import type { TimelineActions } from '../timeline/actions.ts';
  import ThreadHeader from '../timeline/ThreadHeader.svelte';
  import Timeline from '../timeline/Timeline.svelte';
  import Panes from './Panes.svelte';

  const { session, selection, workspace } = app;
  const view = $derived(session.view);

  const actions: TimelineActions = {
    selectCall: selection.selectCall,
    openFile: selection.openFile,
    resume: () => session.resume(),
    messageMenu: (event) => [
      [{ label: 'Edit and rerun…', run: () => (app.dialog = { kind: 'rerun', event }) }],
      ...testEntries(event),
    ],
    canUndo: (revisions) =>
      revisions.every(({ path, after }) => workspace.snapshot.entries.get(path)?.version === after),
    async undo(revisions: Revision[]) {
      await workspace.files.commit(undoChanges(revisions), 'user');
      toasts.show('The agent’s change was undone. The model has not been told.');
    },
  };

  async function countTokens(prompt: Prompt): Promise<number> {
    const { model } = await session.loadAgent();
    if (!model.countTokens) throw new Error('This provider has no endpoint for counting tokens.');
    return model.countTokens(prompt);
  }

  const canCount = $derived(
    session.choices.isLive && selection.call?.prompt.model.id === session.choices.model,
  );
</script>

<div class={['above', { editing: selection.file && selection.pane === 'library' }]}>
  <Filmstrip
    {view}
    call={selection.call}
    onselect={selection.selectCall}
    onhover={(number) => (selection.hovered = number)}
  >
    <button
      class="button small"
      disabled={!view.calls.some(({ reply }) => reply)}
      onclick={() => (app.dialog = { kind: 'compare' })}
    >
      <ChartColumn />Compare
    </button>
  </Filmstrip>
</div>

<Panes bind:current={selection.pane} editing={selection.file !== undefined}>
  {#snippet library()}<Library />{/snippet}
  {#snippet timeline()}
    <section class="pane" aria-label="Timeline">
      <ThreadHeader />
      {#key session.thread}
        <Timeline
          {view}
          selected={selection.call?.number}
          running={session.running}
          draft={session.draft}
          {actions}
        />
      {/key}
      <Composer />
    </section>
  {/snippet}
  {#snippet prompt()}
    <PromptPane
      {view}
      call={selection.call}
      bind:query={selection.search}
      onselect={selection.selectCall}
      onopen={selection.openFile}
      onprobe={session.running
        ? undefined
        : (call, name) => session.probe(call, name).then(() => (selection.pane = 'timeline'))}
      countTokens={canCount ? countTokens : undefined}
    />
  {/snippet}
</Panes>

<style>
  .above {
    display: contents;
  }
  /* A phone needs the height for the text. */
  @media (max-width: 700px) {
    .editing {
      display: none;
    }
  }
</style>
