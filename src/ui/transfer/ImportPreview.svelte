<script lang="ts">
  import { Virtualizer } from 'virtua/svelte';
  import { formatNames } from '../../analysis/format.ts';
  import { plural } from '../../skills/text.ts';
  import { isLoadable, type PlannedSkill } from '../../workspace/import/plan.ts';
  import type { ImportFlow } from './import-flow.svelte.ts';

  const { flow, notes }: { flow: ImportFlow; notes: string[] } = $props();

  /** In the order of the list: what needs a look comes first. */
  const STATUSES = {
    skipped: { kind: 'danger', advice: 'Tick it to add it anyway, and fix it in the editor.' },
    duplicate: { kind: 'warning', advice: 'Tick it to add it anyway, and rename it in the editor.' },
    repaired: { kind: 'warning', advice: 'It loads here as it was meant. The editor offers the fix.' },
    loaded: { kind: 'good', advice: '' },
  };
  const ORDER = Object.keys(STATUSES) as PlannedSkill['status'][];
  const MOST_REASONS = 3;

  const rank = ({ status, overwrites }: PlannedSkill): number =>
    ORDER.indexOf(status) - (overwrites.length > 0 ? 0.5 : 0);
  const skills = $derived(flow.plan.skills.toSorted((a, b) => rank(a) - rank(b)));
  const updates = $derived(flow.chosen.filter(({ overwrites }) => overwrites.length > 0).length);
  const loadable = $derived(skills.filter(isLoadable));
</script>

{#if flow.found?.workspace}
  <div class="notice">
    <p>This has an <code>agent.yaml</code>, so it may be a whole workspace, with tools and roles.</p>
    <button class="button small" disabled={flow.task.running} onclick={flow.openAsWorkspace}>
      Open as a workspace
    </button>
  </div>
{/if}
{#if flow.plan.warning}<p class="notice" data-kind="warning">{flow.plan.warning}</p>{/if}

<fieldset disabled={flow.task.running} aria-label="Skills found">
  <div class="summary row wrap">
    <label class="row grow">
      <input
        type="checkbox"
        checked={flow.chosen.length > 0}
        indeterminate={flow.chosen.length > 0 && loadable.some((skill) => !flow.isTicked(skill))}
        onchange={({ currentTarget: { checked } }) =>
          flow.tick(checked && loadable.length > 0 ? loadable : skills, checked)}
      />
      <b class="number">
        {flow.chosen.length.toLocaleString('en')} of {skills.length.toLocaleString('en')} chosen
      </b>
    </label>
    {#if updates > 0}<span class="badge" data-kind="warning">overwrites {plural(updates, 'skill')}</span>{/if}
    {#each ORDER.toReversed() as status (status)}
      {const count = $derived(skills.filter((skill) => skill.status === status).length)}
      {#if count > 0}
        <span class="badge" data-kind={STATUSES[status].kind}>{count.toLocaleString('en')} {status}</span>
      {/if}
    {/each}
  </div>
  <div class="list">
    <Virtualizer data={skills} getKey={({ found }) => found.origin}>
      {#snippet children(skill)}
        {const { found, name, status, reasons, folder, overwrites } = $derived(skill)}
        <label class="skill">
          <input
            type="checkbox"
            checked={flow.isTicked(skill)}
            onchange={({ currentTarget }) => flow.tick([skill], currentTarget.checked)}
          />
          <span class="grow details">
            <span class="row">
              <b class="truncate">{name}</b>
              <span class="muted small truncate grow" title="From {found.origin.slice(1)}">
                {folder} · {plural(found.files.length, 'file')}
              </span>
              <span class="badge" data-kind={STATUSES[status].kind}>{status}</span>
            </span>
            <span class="muted truncate">{found.value?.description ?? found.origin.slice(1)}</span>
            {#if reasons.length > 0}
              <span class="small remark" data-kind={status === 'skipped' ? 'danger' : 'warning'}>
                {reasons.slice(0, MOST_REASONS).join(' ')}
                <span class="muted">{STATUSES[status].advice}</span>
              </span>
            {/if}
            {#if overwrites.length > 0}
              <span class="small remark" data-kind="warning">
                Overwrites {formatNames(overwrites.map(({ path }) => path.slice(folder.length)))}.
                <span class="muted">History keeps what is there now.</span>
              </span>
            {/if}
          </span>
        </label>
      {/snippet}
    </Virtualizer>
  </div>
</fieldset>

{#if notes.length > 0}<p class="muted small">{notes.join(' ')}</p>{/if}

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  .summary {
    padding: 0.55em 0.85em;
    background: var(--sunken);

    label {
      flex-basis: 10em;
      gap: 0.7em;
    }
  }
  .list {
    min-height: 3em;
    max-height: max(8rem, min(30rem, 100dvh - 22rem));
    overflow: auto;
    overflow-anchor: none;
  }
  .skill {
    display: flex;
    align-items: baseline;
    gap: 0.7em;
    padding: 0.6em 0.85em;
    border-top: 1px solid var(--line);
    cursor: pointer;

    &:hover {
      background: var(--sunken);
    }
  }
  input {
    margin: 0;
  }
  .skill input {
    translate: 0 0.15em;
  }
  .details {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.1em;
  }
  .remark {
    color: var(--kind);
    overflow-wrap: anywhere;
  }
</style>
