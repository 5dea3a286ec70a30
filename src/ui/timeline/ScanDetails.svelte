<script lang="ts">
  import type { EventOf } from '../../agent/events.ts';
  import { formatMoney, formatTokens } from '../../analysis/format.ts';
  import { savingFromAppend } from '../../analysis/refresh-saving.ts';
  import type { ThreadView } from '../../analysis/thread-view.ts';
  import type { Skill } from '../../skills/skill.ts';

  interface Props {
    view: ThreadView;
    index: number;
    scan: EventOf<'scan'>;
    onopen?: (path: string, line?: number) => void;
  }

  const { view, index, scan, onopen }: Props = $props();
  const STEP = 6;
  let shown = $state(STEP);

  const FIELDS: Record<string, (skill: Skill) => string> = {
    description: (skill) => skill.description,
    tools: (skill) => skill.includeTools.join(' ') || 'none',
    path: (skill) => skill.path,
    listed: (skill) => (skill.hidden ? 'no' : 'yes'),
  };

  const { added, changed, removed } = $derived(
    scan.reason === 'refresh' ? scan.diff : { added: [], changed: [], removed: [] },
  );
  const lines = $derived([
    ...added.map((after) => ({
      word: 'added',
      kind: 'good',
      name: after.name,
      path: after.path,
      note: after.description,
    })),
    ...changed.map((change) => ({
      word: 'changed',
      kind: 'catalog',
      name: change.after.name,
      path: change.after.path,
      change,
    })),
    ...removed.map(({ name }) => ({ word: 'removed', kind: 'danger', name, path: undefined })),
    ...scan.leftOut.map(({ path, status, reason }) => ({
      word: status,
      kind: 'warning',
      name: path,
      path,
      note: reason,
    })),
  ]);
  const saving = $derived(
    scan.reason === 'refresh' && lines.length > 0 ? savingFromAppend(view, index) : undefined,
  );
</script>

{#if lines.length > 0}
  <ul class="small">
    {#each lines.slice(0, shown) as line, position (position)}
      <li>
        <span class="badge" data-kind={line.kind}>{line.word}</span>
        {#if line.path && onopen}<button class="link" onclick={() => onopen(line.path)}>
            {line.name}
          </button>{:else}{line.name}{/if}
        {#if 'note' in line}<span class="muted">{line.note}</span>{/if}
        {#if 'change' in line}
          {#each Object.entries(FIELDS) as [field, valueOf] (field)}
            {#if valueOf(line.change.before) !== valueOf(line.change.after)}
              <p class="muted">
                {field}: <del>{valueOf(line.change.before)}</del> <ins>{valueOf(line.change.after)}</ins>
              </p>
            {/if}
          {/each}
        {/if}
      </li>
    {/each}
  </ul>
  {#if lines.length > shown}<button class="link small" onclick={() => (shown *= 4)}>
      {lines.length - shown} more
    </button>{/if}
{/if}
{#if saving}
  <p class="notice small">
    <span>
      With <code>refresh: append</code>, which deepagents lacks, about {formatTokens(saving.tokens)} more tokens
      would have come from the cache{saving.cost && saving.cost > 0
        ? `, saving about ${formatMoney(saving.cost)}`
        : ''}.
    </span>
  </p>
{/if}

<style>
  ul {
    display: grid;
    gap: 0.3em;
    margin: 0.35em 0;
    padding: 0;
    list-style: none;
  }
  del {
    color: var(--danger);
  }
  ins {
    color: var(--good);
    text-decoration: none;
  }
</style>
