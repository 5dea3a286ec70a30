<script lang="ts">
  import { textOf } from '../../agent/model.ts';
  import { activeSkills } from '../../agent/thread-state.ts';
  import { formatMoney } from '../../analysis/format.ts';
  import { totalCost } from '../../analysis/ledger.ts';
  import { turnsOf } from '../../analysis/turns.ts';
  import { plural } from '../../skills/text.ts';
  import VersionDiff from '../editor/VersionDiff.svelte';
  import { SOURCE_LABELS } from '../kit/kinds.ts';
  import Markdown from '../kit/Markdown.svelte';
  import type { Attempt } from './attempts.ts';

  interface Props {
    attempt: Attempt;
    ticked: boolean;
    isOpen: boolean;
    ontoggle: () => void;
    onopen: () => void;
  }

  const { attempt, ticked, isOpen, ontoggle, onopen }: Props = $props();
  const MOST_CHANGES = 8;
  let expanded = $state<string>();

  const { view, changes, number } = $derived(attempt);
  const last = $derived(view.calls.at(-1));
</script>

<section class={['stack', { ticked }]} aria-label="Attempt {number}">
  <div class="row">
    <label class="row grow">
      <input type="checkbox" checked={ticked} onchange={ontoggle} /><b>Attempt {number}</b>
    </label>
    {#if isOpen}<span class="badge">open now</span>{:else}<button class="button small" onclick={onopen}>
        Open
      </button>{/if}
  </div>
  <dl>
    <dt>Message</dt>
    <dd>{turnsOf(view.events).at(-1)?.message}</dd>
    <dt>Ran on</dt>
    <dd>
      {view.state.setup?.model.id}{last ? ` (${SOURCE_LABELS[last.source]})` : ''}{view.state.setup?.role
        ? `, as ${view.state.setup.role}`
        : ''}
    </dd>
    <dt>Files</dt>
    <dd>
      {#each changes.slice(0, MOST_CHANGES) as { path, before, after } (path)}
        <button
          class="link"
          aria-expanded={expanded === path}
          onclick={() => (expanded = expanded === path ? undefined : path)}
        >
          {path}
          {!before ? 'added' : after ? 'changed' : 'deleted'}
        </button>
        {#if expanded === path}
          <VersionDiff {before} {after} />
        {/if}
      {:else}
        <span class="muted">{number === 1 ? 'the starting point' : `as in attempt ${number - 1}`}</span>
      {/each}
      {#if changes.length > MOST_CHANGES}<span class="muted">
          and {changes.length - MOST_CHANGES} more
        </span>{/if}
    </dd>
    <dt>Fired</dt>
    <dd class="row wrap">
      {#each activeSkills(view.state) as { name } (name)}<span class="badge" data-kind="instructions">
          {name}
        </span>{:else}<span class="badge" data-kind="warning">no skill</span>{/each}
    </dd>
    <dt>Cost</dt>
    <dd>
      {formatMoney(totalCost(view.calls))} for {plural(view.calls.length, 'call')}{last?.basis === 'predicted'
        ? ', simulated'
        : ''}
    </dd>
    <dt>Answer</dt>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <dd class="answer" tabindex="0">
      <Markdown text={last?.failure?.message ?? ((last?.reply && textOf(last.reply)) || 'None.')} />
    </dd>
  </dl>
</section>

<style>
  section {
    gap: 0.5em;
    padding: 0.7em 0.9em;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  .ticked {
    border-color: var(--accent);
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.3em 0.8em;
    margin: 0;
    font-size: var(--small);
  }
  dt {
    color: var(--muted);
  }
  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }
  dd .link {
    display: block;
  }
  .answer {
    max-height: 9em;
    overflow: auto;
  }
</style>
