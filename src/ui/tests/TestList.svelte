<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { rulesOf } from '../../evals/expectations.ts';
  import { findTestFile, ofKind, type QueryTest, type Suite } from '../../evals/suite.ts';
  import { EVALS_FILE, TASKS_FILE } from '../../evals/test-files.ts';
  import { folderOf } from '../../skills/paths.ts';
  import { app } from '../state/app.svelte.ts';
  import Card from './Card.svelte';
  import FileProblems from './FileProblems.svelte';
  import Paged from './Paged.svelte';
  import { showInEditor, type Page } from './pages.ts';
  import QueryEditor from './QueryEditor.svelte';

  const { suite, go }: { suite: Suite; go: (page: Page) => void } = $props();
  const { entries, scan } = $derived(app.workspace.snapshot);
  const tasksPath = $derived(findTestFile(entries, TASKS_FILE));
  const tasks = $derived(ofKind(suite.tests, 'task'));
  const evals = $derived(ofKind(suite.tests, 'eval'));
  const queries: Map<string, QueryTest[]> = $derived(
    Map.groupBy(ofKind(suite.tests, 'query'), ({ skill }) => skill),
  );
  const edited = $derived(scan.skills.filter(({ name }) => queries.has(name) || name === suite.scope));

  function editEvals(skill: string): void {
    const { path } = scan.skills.find(({ name }) => name === skill)!;
    showInEditor(findTestFile(entries, folderOf(path) + EVALS_FILE));
  }
</script>

<FileProblems problems={suite.problems} />

<Card title="Tasks" hint="Whole conversations, checked against what should happen in them.">
  {#snippet actions()}
    {#if entries.has(tasksPath)}
      <button class="button small" onclick={() => showInEditor(tasksPath)}><Pencil />Edit tasks.yaml</button>
    {/if}
  {/snippet}
  <Paged items={tasks}>
    {#snippet children(shown)}
      {#each shown as { id, title, role, messages, expect } (id)}
        <div class="item">
          <p>
            <strong>{title}</strong>
            {#if role}<span class="badge">as {role}</span>{/if}
          </p>
          <p class="truncate">{messages.map((message) => `“${message}”`).join(' → ')}</p>
          <p class="muted small">
            {rulesOf(expect)
              .map(({ label }) => label)
              .join(' · ') || 'Expects nothing yet'}
          </p>
        </div>
      {:else}
        <p class="muted">
          {suite.scope ? `No task names ${suite.scope}.` : 'None yet.'} To make one from a thread, open the menu
          beside a message and choose “Save as test”.
        </p>
      {/each}
    {/snippet}
  </Paged>
</Card>

<Paged items={edited} step={8}>
  {#snippet children(shown)}
    {#each shown as skill (skill.name)}<QueryEditor
        {skill}
        queries={queries.get(skill.name) ?? []}
        {go}
      />{/each}
  {/snippet}
</Paged>
{#if !suite.scope}
  <p class="muted small">
    To write trigger tests for {edited.length > 0 ? 'another' : 'a'} skill, open it in the library or choose it
    above.
  </p>
{/if}

{#if evals.length > 0}
  <Card title="Evals" hint="Each runs with and without its skill. A live model grades the answers.">
    <Paged items={evals}>
      {#snippet children(shown)}
        {#each shown as { id, title, skill, statements } (id)}
          <div class="item">
            <p>
              {title}
              <button class="link small" onclick={() => editEvals(skill)}>{skill}/{EVALS_FILE}</button>
            </p>
            <p class="muted small">{statements.join(' · ') || 'Nothing to grade against'}</p>
          </div>
        {/each}
      {/snippet}
    </Paged>
  </Card>
{/if}

<style>
  .item {
    padding-top: 0.6em;
    border-top: 1px solid var(--line);
  }
</style>
