<script lang="ts">
  import { untrack } from 'svelte';
  import { baseName, folderOf } from '../../skills/paths.ts';
  import { plural } from '../../skills/text.ts';
  import { prepareProject } from '../../workspace/export/deepagents-project.ts';
  import { prepareWorkspace, type PreparedExport } from '../../workspace/export/prepared.ts';
  import { prepareSkill } from '../../workspace/export/skill-zip.ts';
  import { writeZip } from '../../workspace/export/write-zip.ts';
  import { saveEdits } from '../editor/pending-edits.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { download } from '../kit/download.ts';
  import { app } from '../state/app.svelte.ts';
  import Remarks from './Remarks.svelte';
  import { Task } from './task.svelte.ts';
  import TaskStatus from './TaskStatus.svelte';

  const KINDS = {
    workspace: ['The whole workspace', 'Every file, to keep or to import again. No threads or history.'],
    skill: ['One skill', 'A zip to upload to Claude, or to unpack for any other agent.'],
    project: [
      'A deepagents project',
      'TypeScript, ready to run, with these skills, tools, labels and roles.',
    ],
  };

  const { workspace } = app;
  const { candidates } = workspace.snapshot.scan;
  const offered = app.dialog?.kind === 'export' ? app.dialog.skill : undefined;
  const opened = candidates.find(({ path }) => app.selection.file?.path.startsWith(folderOf(path)));
  const task = new Task();
  let kind = $state<keyof typeof KINDS>(offered ? 'skill' : 'workspace');
  let skill = $state(offered ?? (opened ?? candidates[0])?.path ?? '');
  let withFixes = $state(true);
  let prepared = $state.raw<PreparedExport>();

  $effect(() => {
    const choice = [kind, skill, withFixes] as const;
    untrack(() =>
      task.run('Preparing', async (signal) => {
        const result = await prepare(...choice, signal).catch((error: unknown) => {
          if (!signal.aborted) prepared = undefined;
          throw error;
        });
        if (!signal.aborted) prepared = result;
      }),
    );
    return task.cancel;
  });

  async function prepare(
    what: typeof kind,
    path: string,
    fix: boolean,
    signal: AbortSignal,
  ): Promise<PreparedExport> {
    await saveEdits();
    const { files, name, reader } = workspace;
    if (what === 'workspace') return prepareWorkspace(files, name);
    if (what === 'skill') return prepareSkill(files, path, fix);
    return prepareProject({ ...(await reader.read()), files, name }, fix, signal);
  }

  const save = ({ contents, comment, fileName }: PreparedExport): Promise<void> =>
    task.run('Packing', async (signal) => {
      const onProgress = (done: number, total: number): void => task.report('Packing', done, total);
      download(fileName, await writeZip(contents, { comment, signal, onProgress }));
      app.closeDialog();
    });
</script>

<Dialog
  title="Export"
  description="Keys and endpoints from Settings are in no export."
  onclose={app.closeDialog}
>
  <div class="kinds" role="radiogroup" aria-label="What to export">
    {#each Object.entries(KINDS) as [value, [title, detail]] (value)}
      <label class="kind">
        <input type="radio" name="export" {value} bind:group={kind} disabled={value === 'skill' && !skill} />
        <span><b>{title}</b><br /><span class="muted">{detail}</span></span>
      </label>
    {/each}
  </div>

  {#if kind === 'skill'}
    <label class="field">
      <span>Skill</span>
      <select class="input" bind:value={skill}>
        {#each candidates as { path, status, skill } (path)}
          <option value={path}>
            {status === 'loaded' ? skill?.name : `${baseName(folderOf(path))} (${status})`}
          </option>
        {/each}
      </select>
    </label>
  {/if}

  {#if prepared?.fixes.length}
    <div class="notice">
      <label class="row">
        <input type="checkbox" bind:checked={withFixes} />
        <span>
          <b>Apply {plural(prepared.fixes.length, 'portability fix', 'portability fixes')}</b> to the exported copy
        </span>
      </label>
      <Remarks remarks={prepared.fixes} />
    </div>
  {/if}
  {#if prepared?.warnings.length}
    <div class="notice" data-kind="warning">
      <b>What will differ there</b>
      <Remarks remarks={prepared.warnings} />
    </div>
  {/if}
  {#if task.progress?.step !== 'Preparing'}<TaskStatus {task} outcome="Nothing was exported." />{/if}

  {#snippet footer()}
    <span class="muted small grow truncate" role="status">
      {#if task.progress?.step === 'Preparing'}
        Preparing…
      {:else if prepared}
        {prepared.fileName} · {plural(prepared.contents.size, 'file')}
      {/if}
    </span>
    <button class="button" onclick={app.closeDialog}>Cancel</button>
    <button class="button primary" disabled={!prepared || task.running} onclick={() => save(prepared!)}>
      Download
    </button>
  {/snippet}
</Dialog>

<style>
  .kinds {
    display: grid;
    gap: 0.4em;
  }
  .kind {
    display: flex;
    align-items: flex-start;
    gap: 0.6em;
    padding: 0.6em 0.75em;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    cursor: pointer;

    &:has(:checked) {
      border-color: var(--accent);
      background: var(--selected);
    }
    input {
      margin: 0.3em 0 0;
    }
  }
</style>
