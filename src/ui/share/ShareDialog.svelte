<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { VList } from 'virtua/svelte';
  import { formatNames } from '../../analysis/format.ts';
  import { sum } from '../../analysis/tokens.ts';
  import { compareText, messageOf, plural } from '../../skills/text.ts';
  import { asFolderName } from '../../workspace/import/find-skills.ts';
  import { shareableEvents, writeReplay } from '../../workspace/replay/write-replay.ts';
  import { saveEdits } from '../editor/pending-edits.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { download } from '../kit/download.ts';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';

  const { session, workspace } = app;
  const bytes = new Intl.NumberFormat('en', { style: 'unit', unit: 'kilobyte', maximumFractionDigits: 1 });
  const formatSize = (size: number): string => bytes.format(Math.max(0.1, size / 1000));
  let saving = $state(false);
  let error = $state<string>();

  const events = $derived(shareableEvents(session.view.events));
  const calls = $derived(session.view.calls.filter(({ event }) => event < events.length));
  const messages = $derived(events.filter((event) => event.type === 'message'));
  const results = $derived(events.filter((event) => event.type === 'tool-end'));
  const files = $derived(
    [...workspace.snapshot.entries.values()].sort((a, b) => compareText(a.path, b.path)),
  );
  const outsideTools = $derived(
    events
      .flatMap((event) => (event.type === 'tools' ? event.defined : []))
      .flatMap(({ builtIn, path, definition }) => (builtIn || path ? [] : [definition.name])),
  );
  const facts = $derived(
    Object.entries(preferences.overrides).filter(([id]) =>
      calls.some(({ prompt }) => prompt.model.id === id),
    ),
  );

  async function save(): Promise<void> {
    saving = true;
    try {
      const [{ default: template }] = await Promise.all([import('virtual:replay-template'), saveEdits()]);
      const { name } = workspace;
      const page = await writeReplay(
        template,
        { name, events, facts: Object.fromEntries(facts) },
        workspace.files,
      );
      const fileName = `${asFolderName(name)}-replay.html`;
      download(fileName, page);
      app.closeDialog();
      toasts.show(`Saved ${fileName} (${formatSize(page.size)}).`);
    } catch (cause) {
      error = messageOf(cause);
    }
    saving = false;
  }
</script>

<Dialog
  title="Share this thread"
  description="A replay is one HTML file that opens in a browser with no network. Import it into Skillscope to go on with the thread."
  onclose={app.closeDialog}
>
  {#if messages.length === 0}
    <p class="notice">There is nothing to share yet. Send a message, and let the model finish.</p>
  {:else}
    <h3 class="eyebrow">Whoever has the file can read</h3>
    <div>
      <b>The whole thread</b>
      <p class="truncate">“{messages[0]!.text.slice(0, 200)}”</p>
      <p class="muted">
        {plural(messages.length, 'message')}, {plural(calls.length, 'model call')} and
        {plural(results.length, 'tool result')}, with every prompt, reply and thought.
        {#if events.length < session.view.events.length}The turn that is running is left out.{/if}
        {#if outsideTools.length > 0}
          It defines these MCP tools: {formatNames([...new Set(outsideTools)])}.
        {/if}
        {#if facts.length > 0}It shows costs at the prices that you set.{/if}
      </p>
    </div>
    <div>
      <b>Every file of {workspace.name}</b>
      <p class="muted">
        {plural(files.length, 'file')}, {formatSize(sum(files.map(({ size }) => size)))}, even those that the
        model never read.
      </p>
      <div class="files small" style:--rows={files.length}>
        <VList data={files} getKey={({ path }) => path} tabindex={0} role="group" aria-label="Included files">
          {#snippet children({ path, size })}
            <p class="file row">
              <span class="grow truncate mono" title={path}>{path}</span>
              <span class="muted number">{formatSize(size)}</span>
            </p>
          {/snippet}
        </VList>
      </div>
    </div>
    <div class="notice" data-kind="good">
      <ShieldCheck />
      <p><b>Left out:</b> keys, base URLs, MCP servers, other threads and the history of files.</p>
    </div>
  {/if}
  {#if error}<p class="notice" data-kind="danger" role="alert">{error}</p>{/if}

  {#snippet footer()}
    <button class="button primary" disabled={messages.length === 0 || saving} onclick={save}>
      <Download />Download replay
    </button>
  {/snippet}
</Dialog>

<style>
  .files {
    height: min(12.5em, var(--rows) * 1.9em + 2px);
    margin-top: 0.5em;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
  }
  .file {
    height: 1.9em;
    padding: 0 0.8em;
  }
</style>
