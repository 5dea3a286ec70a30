<script lang="ts">
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Fix, Problem } from '../../skills/problem.ts';

  interface Props {
    problems: readonly Problem[];
    onshow: (line: number) => void;
    /** Missing while the problems are those of an earlier text. */
    onfix?: (fix: Fix) => void;
  }

  const { problems, onshow, onfix }: Props = $props();
  const ICONS = { error: CircleX, warning: TriangleAlert, info: Info };
  const KINDS = { error: 'danger', warning: 'warning', info: 'system' };
</script>

{#if problems.length > 0}
  <ul class="small" aria-label="Problems">
    {#each problems as { severity, message, line, fix }, index (index)}
      {const Icon = $derived(ICONS[severity])}
      <li data-kind={KINDS[severity]}>
        <span class="icon" role="img" aria-label={severity}><Icon /></span>
        <button class="message" onclick={() => onshow(line)}>
          {message} <span class="muted number">Line {line}</span>
        </button>
        {#if fix}
          <button class="button" disabled={!onfix} onclick={() => onfix?.(fix)}>
            {fix.label}
          </button>
        {/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    flex: none;
    max-height: 30%;
    margin: 0;
    padding: 0;
    overflow: auto;
  }
  li {
    display: flex;
    align-items: start;
    gap: 0.35em 0.6em;
    padding: 0.55em 1em;
    border-top: 1px solid var(--line);
    background: var(--tint);
  }
  .icon {
    padding-top: 0.2em;
    color: var(--kind);
  }
  .message {
    flex: 1;
    overflow-wrap: anywhere;
  }
  .button {
    align-self: center;
    max-width: 40%;
    min-height: 2em;
    padding: 0.2em 0.6em;
    overflow-wrap: anywhere;
    white-space: normal;
    text-align: center;
  }
</style>
