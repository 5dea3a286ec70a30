<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { diagnose, STAGES, type Remedy } from '../../analysis/diagnosis.ts';
  import { turnsOf, type Turn } from '../../analysis/turns.ts';
  import { applyFix } from '../../workspace/apply-fix.ts';
  import { createToolFix } from '../../workspace/templates.ts';
  import { app } from '../state/app.svelte.ts';
  import { rerun } from '../state/rerun.ts';
  import { toasts } from '../state/toasts.svelte.ts';

  const { path }: { path: string } = $props();
  const { session, workspace, selection } = app;

  const turns = $derived(turnsOf(session.view.events));
  let chosen = $derived(turns.findLastIndex(({ start }) => start < (selection.call?.event ?? Infinity)));
  const turn = $derived(turns[chosen]);
  const file = $derived(workspace.snapshot.scan.candidates.find((candidate) => candidate.path === path));
  const finding = $derived(turn && diagnose(session.view, turn, path, file));
  const passed = $derived(finding ? STAGES.indexOf(finding.stage) : STAGES.length);

  async function apply(remedy: Remedy, { start, message }: Turn): Promise<void> {
    if (remedy.kind === 'open') selection.openFile(remedy.path, remedy.line);
    else if (remedy.kind === 'choose') app.dialog = { kind: 'rerun', event: start };
    else if (remedy.kind === 'rerun')
      await rerun(session, start, [remedy.pin ? `/${remedy.pin} ${message}` : message]);
    else {
      await applyFix(workspace.files, path, createToolFix(remedy.name));
      toasts.show(`Created the tool ${remedy.name}.`, {
        label: 'Rerun',
        run: () => rerun(session, start, [message]),
      });
    }
  }
</script>

<div class="why stack" role="group" aria-label="Diagnosis">
  {#if !turn}
    <p class="muted">Send a message first. This then shows how far the skill got in that turn.</p>
  {:else}
    <label class="row">
      <span class="muted">Turn</span>
      <select class="input small grow" bind:value={chosen}>
        {#each turns as { message, start }, index (start)}<option value={index}>
            {index + 1}. {message.slice(0, 80)}
          </option>{/each}
      </select>
    </label>
    <ol class="row wrap">
      {#each STAGES as stage, index (stage)}
        <li class="badge" data-kind={index < passed ? 'good' : index === passed ? 'danger' : undefined}>
          {#if index < passed}<Check aria-label="passed" role="img" />{:else if index === passed}<X
              aria-label="failed"
              role="img"
            />{/if}{stage}
        </li>
      {/each}
    </ol>
    <div class="notice" data-kind={finding ? 'danger' : 'good'} role="status">
      {#if finding}
        <p><b>Stopped at “{finding.stage}”.</b> {finding.reason}</p>
        {#each finding.remedies as remedy (remedy.label)}
          <button class="button small" disabled={session.running} onclick={() => apply(remedy, turn)}>
            {remedy.label}
          </button>
        {/each}
      {:else}
        <p><b>It fired.</b> The model had all of its instructions, and every tool that it binds.</p>
      {/if}
    </div>
  {/if}
</div>

<style>
  .why {
    gap: 0.6em;
  }
  ol {
    gap: 0.3em;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .notice p {
    flex-basis: 100%;
  }
</style>
