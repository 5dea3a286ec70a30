<script lang="ts">
  import { formatEntry, WORDING } from '../../agent/wording.ts';
  import { formatTokens } from '../../analysis/format.ts';
  import { estimateTokens, sum, tokensOfBytes } from '../../analysis/tokens.ts';
  import { readSkillFile } from '../../skills/parse.ts';
  import { folderOf } from '../../skills/paths.ts';
  import { plural } from '../../skills/text.ts';
  import type { Surroundings } from '../../workspace/check-file.ts';
  import { toolPath } from '../../workspace/templates.ts';
  import { KINDS } from '../kit/kinds.ts';
  import { askMockTool } from '../library/actions.ts';
  import { levelsOfSkill } from '../library/levels.ts';
  import { libraryOf } from '../library/library.svelte.ts';
  import { app } from '../state/app.svelte.ts';
  import type { OpenFile } from './open-file.svelte.ts';
  import Verdicts from './Verdicts.svelte';

  const { file, around }: { file: OpenFile; around: Surroundings } = $props();
  const NOT_TEXT = /\.(png|jpe?g|gif|webp|ico|pdf|zip|gz|[ot]tf|woff2?|docx|xlsx|pptx|mp[34]|wav)$/i;
  const { workspace } = app;
  let isAsking = $state(false);
  const folder = $derived(folderOf(file.path));
  const base = $derived(file.base);
  const candidate = $derived(libraryOf(workspace).candidateAt(file.path));
  const skill = $derived(readSkillFile(file.path, base.text).value?.skill);

  const costs = $derived.by(() => {
    if (!skill) return [];
    const resources = [...workspace.snapshot.entries.values()].filter(
      ({ path }) => path.startsWith(folder) && path !== file.path,
    );
    const names = new Set(
      skill.includeTools.flatMap((entry) =>
        around.tools.has(entry) ? [entry] : (around.labels.get(entry) ?? []),
      ),
    );
    const definitions = [...names].flatMap(
      (name) => workspace.snapshot.toolFiles.get(toolPath(name))?.value?.definition ?? [],
    );
    const levels = levelsOfSkill(skill);
    return [
      {
        kind: 'catalog' as const,
        tokens: skill.hidden ? 0 : estimateTokens(formatEntry(WORDING.entry, skill)),
        note: skill.hidden ? 'hidden' : 'every call',
      },
      { kind: 'instructions' as const, tokens: estimateTokens(base.text), note: 'once read' },
      {
        kind: 'resource' as const,
        tokens: tokensOfBytes(sum(resources.map(({ path, size }) => (NOT_TEXT.test(path) ? 0 : size)))),
        note: plural(resources.length, 'file'),
      },
      {
        kind: 'tool' as const,
        tokens: sum(definitions.map((each) => estimateTokens(JSON.stringify(each)))),
        note: `${names.size} bound`,
      },
    ].map((cost) => ({ ...cost, filled: levels.some(({ kind, filled }) => filled && kind === cost.kind) }));
  });
</script>

<div class="summary small">
  {#if candidate && candidate.status !== 'loaded'}
    <p class="notice" data-kind={candidate.status === 'skipped' ? 'danger' : 'warning'}>
      This skill is {candidate.status}. {candidate.reason}
    </p>
  {:else if !candidate && base.version}
    <p class="notice">This file lies inside another skill, so it is a resource of that skill.</p>
  {/if}
  {#if costs.length > 0}
    <ul aria-label="Estimated tokens at each level">
      {#each costs as { kind, tokens, note, filled } (kind)}
        <li
          class={{ filled }}
          data-kind={kind}
          title="{KINDS[kind].label}: about {plural(tokens, 'token')}, estimated"
        >
          <span class="label row">
            <span class={['swatch', { filled }]}></span><span class="truncate">{KINDS[kind].label}</span>
          </span>
          <span class="truncate">
            <b class="number">{tokens ? `≈${formatTokens(tokens)}` : '0'}</b> <span class="unit">tokens</span>
          </span>
          <span class="note muted truncate">{note}</span>
        </li>
      {/each}
    </ul>
  {/if}
  <Verdicts path={file.path} bytes={base.bytes}>
    {#if skill}<button class="link" onclick={() => askMockTool(file.path)}>Add a mock tool</button>{/if}
    <button class="link" aria-expanded={isAsking} onclick={() => (isAsking = !isAsking)}>
      Why didn’t it fire?
    </button>
  </Verdicts>
  {#if isAsking}
    {#await import('../diagnosis/WhyNot.svelte') then { default: WhyNot }}<WhyNot path={file.path} />{/await}
  {/if}
</div>

<style>
  .summary {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.4rem;
    max-height: 55%;
    padding: 0.6rem 0.6rem 0.4rem;
    overflow: auto;
    border-bottom: 1px solid var(--line);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 0.35rem;
    margin: 0;
    padding: 0;
  }
  li {
    display: grid;
    gap: 0.1em;
    padding: 0.35em 0.6em;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    line-height: 1.35;

    &.filled {
      border-color: color-mix(in srgb, var(--kind) 35%, transparent);
      background: var(--tint);
    }
  }
  .label {
    gap: 0.3em;
    min-width: 0;
    color: var(--kind);
    font-weight: 580;
  }
  b {
    font-size: 0.95rem;
  }
  @container editor (height < 560px) {
    .note {
      display: none;
    }
  }
  @media (width < 480px) {
    .swatch,
    .unit {
      display: none;
    }
    li {
      padding-inline: 0.4em;
    }
  }
</style>
