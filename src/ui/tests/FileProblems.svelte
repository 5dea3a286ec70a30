<script lang="ts">
  import type { Suite } from '../../evals/suite.ts';
  import Paged from './Paged.svelte';
  import { showInEditor } from './pages.ts';

  const { problems }: Pick<Suite, 'problems'> = $props();
</script>

<Paged items={problems} step={3}>
  {#snippet children(shown)}
    {#each shown as { path, line, message }, index (index)}
      <p class="notice" data-kind="danger">
        <span>
          The tests in
          <button class="link" onclick={() => showInEditor(path, line)}>{path}, line {line}</button>
          are left out: {message}
        </span>
      </p>
    {/each}
  {/snippet}
</Paged>
