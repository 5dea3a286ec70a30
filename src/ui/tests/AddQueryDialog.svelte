<script lang="ts">
  import Dialog from '../kit/Dialog.svelte';
  import { app, type OpenDialog } from '../state/app.svelte.ts';
  import { saveQuery } from './save-tests.ts';

  const MOST_LISTED = 50;
  const { query } = app.dialog as Extract<OpenDialog, { kind: 'add-query' }>;
  const { skills } = app.workspace.snapshot.scan;
  let filter = $state('');
  const matching = $derived(skills.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase())));
</script>

<Dialog title="Add a trigger test" onclose={app.closeDialog}>
  <p class="exact-text">{query}</p>
  {#if skills.length > 8}
    <input
      class="input"
      type="search"
      aria-label="Find a skill"
      placeholder="Find a skill"
      bind:value={filter}
    />
  {/if}
  {#each matching.slice(0, MOST_LISTED) as skill (skill.name)}
    <div class="row" role="group" aria-label={skill.name}>
      <span class="grow truncate">{skill.name}</span>
      {#each [true, false] as should (should)}
        <button class="button small" onclick={() => saveQuery(skill, query, should).then(app.closeDialog)}>
          {should ? 'Should trigger' : 'Should not'}
        </button>
      {/each}
    </div>
  {:else}
    <p class="muted">There is no such skill.</p>
  {/each}
</Dialog>
