<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { isWithin, reachOf } from '../../agent/reach.ts';
  import { shellWord } from '../../skills/text.ts';
  import { interpreterOf } from '../../tools/sandbox/script-command.ts';
  import { app } from '../state/app.svelte.ts';
  import RunResult from './RunResult.svelte';
  import { ScriptRun } from './script-run.svelte.ts';

  const { path }: { path: string } = $props();

  let args = $state('');
  let stdin = $state('');
  let showsStdin = $state(false);

  const reach = $derived(reachOf(app.workspace.snapshot.settings.sources));
  const command = $derived(`${interpreterOf(path)} ${shellWord(path)}`);
  // Another script starts afresh, and a run ends with its panel.
  const run = $derived.by(() => (void command, new ScriptRun()));
  const running = $derived(run.status.kind === 'running');
  const pending = $derived(run.permissions.pending);
  $effect(() => run.stop);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (running) run.stop();
    else void run.start({ command: `${command} ${args}`, stdin: showsStdin ? stdin : '' }, app.workspace);
  }
</script>

<section class="panel" aria-label="Run this script">
  {#if !isWithin(reach, path)}
    <p class="muted small">Only scripts in {reach.join(', ')} can run, as the agent reaches nothing else.</p>
  {:else}
    <form onsubmit={submit}>
      <input
        class="input"
        aria-label="Arguments"
        placeholder="Arguments"
        spellcheck="false"
        autocapitalize="off"
        autocomplete="off"
        bind:value={args}
      />
      <button
        type="button"
        class="button ghost"
        aria-pressed={showsStdin}
        onclick={() => (showsStdin = !showsStdin)}
      >
        stdin
      </button>
      <button class="button primary">
        {#if running}<Square /> Stop script{:else}<Play /> Run script{/if}
      </button>
    </form>
    {#if showsStdin}
      <textarea
        class="input"
        aria-label="Standard input"
        placeholder="Standard input"
        rows="3"
        spellcheck="false"
        bind:value={stdin}></textarea>
    {/if}

    {#if pending?.permission.kind === 'packages'}
      <div class="notice" data-kind="warning" role="alertdialog" aria-label="Download packages">
        <p>
          Download <b>{pending.permission.names.join(', ')}</b> from {pending.permission.origin}? The script
          itself stays offline.
        </p>
        <button class="button primary small" onclick={() => pending.answer('once')}>Download</button>
        <button class="button small" onclick={() => pending.answer('deny')}>Run without</button>
      </div>
    {/if}

    <div role="status">
      {#if run.status.kind === 'done'}
        <RunResult result={run.status.result} />
      {:else if run.status.kind === 'failed'}
        <p class="notice" data-kind="danger">The script could not run. {run.status.message}</p>
      {:else if run.status.kind === 'stopped'}
        <p class="muted small">Stopped. No file was changed.</p>
      {:else if running}
        <p class="muted small">
          Running…{command.startsWith('python3') ? ' Python takes a few seconds to load the first time.' : ''}
        </p>
      {:else}
        <p class="muted small">Runs as the agent would run it: in /scratch/, with no network.</p>
      {/if}
    </div>
  {/if}
</section>

<style>
  .panel {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5em;
  }
  form {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
  }
  input {
    flex: 1 1 10em;
  }
  .input {
    font-family: var(--mono);
    font-size: var(--small);
  }
  textarea {
    resize: vertical;
  }
</style>
