<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Plus from '@lucide/svelte/icons/plus';
  import Square from '@lucide/svelte/icons/square';
  import { SUGGESTIONS } from '../../lessons/sample/suggestions.ts';
  import { isScratch } from '../../lessons/scratch-id.ts';
  import { findBlocker } from '../../runtime/blocker.ts';
  import { app } from '../state/app.svelte.ts';
  import { recall, remember } from '../state/remembered.ts';
  import MessageBox from './MessageBox.svelte';
  import ModelPicker from './ModelPicker.svelte';
  import Notices from './Notices.svelte';

  const { session, workspace } = app;
  const { choices } = session;
  const draftKey = `message.${workspace.id}`;
  let text = $state(recall<string>(draftKey, 'sessionStorage') ?? '');

  const blocker = $derived(findBlocker(workspace.snapshot, choices.role));
  const roles = $derived([...workspace.snapshot.settings.roles.keys()]);
  const skills = $derived(
    session.view.state.scan ? [...session.view.state.catalog.values()] : workspace.snapshot.scan.skills,
  );
  const isStarting = $derived(
    !session.running && (!choices.isLive || session.view.calls.every(({ source }) => source !== 'live')),
  );
  const suggestions = $derived(
    SUGGESTIONS.filter(({ skill }) => workspace.snapshot.entries.has(`/skills/${skill}/SKILL.md`)),
  );

  $effect(() => {
    remember(draftKey, text || undefined, 'sessionStorage');
  });

  async function send(): Promise<void> {
    const message = text;
    if (session.running || blocker || !message.trim()) return;
    text = '';
    if (!(await session.send(message))) text ||= message;
  }

  function suggest(message: string): void {
    session.startThread();
    void session.send(message);
  }
</script>

<div class="composer stack">
  <Notices {blocker} />
  {#if isStarting && !blocker && !isScratch(workspace) && suggestions.length > 0}
    <div class="suggestions row" role="group" aria-label="Suggested messages, each in a new thread">
      {#each suggestions as { label, message } (label)}
        <button class="button small" title={message} onclick={() => suggest(message)}>{label}</button>
      {/each}
    </div>
  {/if}
  <div class="box">
    <MessageBox bind:text {skills} onsend={send} />
    <div class="controls row wrap">
      <ModelPicker />
      {#if roles.length > 0}
        <select aria-label="Role" bind:value={() => choices.role ?? '', (role) => choices.pick('role', role)}>
          {#if !roles.includes(choices.role ?? '')}<option value={choices.role ?? ''} disabled>
              {choices.role ?? 'No role'}
            </option>{/if}
          {#each roles as role (role)}<option value={role}>Role: {role}</option>{/each}
        </select>
      {/if}
      <div class="actions row">
        <button class="button ghost small" onclick={() => session.startThread()}><Plus />New thread</button>
        {#if session.running}
          <button class="button small" onclick={() => session.stop()}><Square />Stop</button>
        {:else}
          <button class="button primary small" disabled={Boolean(blocker)} onclick={send}>
            <ArrowUp />Send
          </button>
        {/if}
      </div>
    </div>
  </div>
</div>

<style>
  .composer {
    flex: none;
    gap: 0.45em;
    padding: 0.4em 0.7em 0.7em;
  }
  .suggestions {
    gap: 0.35em;
    overflow-x: auto;
    scrollbar-width: none;
  }
  .suggestions .button {
    border-color: var(--line);
    border-radius: 2em;
    color: var(--accent);
  }
  .box {
    position: relative;
    border: 1px solid var(--line-strong);
    border-radius: 12px;
  }
  .box:has(:global(textarea:focus)) {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
  .controls {
    gap: 0.15em;
    padding: 0 0.45em 0.45em;
  }
  .controls :global(select) {
    max-width: 100%;
    min-height: 2.1em;
    padding: 0 0.3em;
    border: 0;
    border-radius: 6px;
    background: var(--surface);
    color: var(--muted);
    font-size: var(--small);
    field-sizing: content;
    cursor: pointer;
  }
  .controls :global(select:hover) {
    background: var(--hover);
  }
  .actions {
    gap: 0.25em;
    margin-left: auto;
  }
</style>
