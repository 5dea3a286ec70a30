<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { queryTest, type QueryTest } from '../../evals/suite.ts';
  import type { Query } from '../../evals/test-files.ts';
  import type { Skill } from '../../skills/skill.ts';
  import IconButton from '../kit/IconButton.svelte';
  import Card from './Card.svelte';
  import Paged from './Paged.svelte';
  import type { Page } from './pages.ts';
  import { addQueries, changeQueries } from './save-tests.ts';

  const { skill, queries, go }: { skill: Skill; queries: QueryTest[]; go: (page: Page) => void } = $props();
  let text = $state('');
  let should = $state(true);
  let removed = $state.raw<Query[]>([]);

  /** An edit changes a query's id, and the next edit can come before the list shows that. */
  const successors = new Map<string, string>();

  const idOf = (entry: Query): string => queryTest(skill.name, entry).id;

  function entriesOf(id: string, all: Query[]): Query[] {
    const found = all.filter((entry) => idOf(entry) === id);
    return found.length === 0 && successors.has(id) ? entriesOf(successors.get(id)!, all) : found;
  }

  function change(test: QueryTest, changes: Partial<Query>): Promise<unknown> {
    return changeQueries(skill, (all) => {
      const chosen = entriesOf(test.id, all);
      return all.map((entry) => {
        if (!chosen.includes(entry)) return entry;
        const changed = { ...entry, ...changes } as Query;
        successors.set(idOf(entry), idOf(changed)).delete(idOf(changed));
        return changed;
      });
    });
  }

  function retype(test: QueryTest, field: HTMLTextAreaElement): void {
    if (field.value.trim()) void change(test, { query: field.value });
    else field.value = test.title;
  }

  async function remove(test: QueryTest): Promise<void> {
    await changeQueries(skill, (all) => {
      removed = entriesOf(test.id, all);
      return all.filter((entry) => !removed.includes(entry));
    });
  }

  async function add(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const query = text.trim();
    if (!query) return;
    await addQueries(skill, [{ query, should_trigger: should }]);
    if (text.trim() === query) text = '';
  }
</script>

{#snippet verdicts()}
  <option value={true}>Should trigger</option>
  <option value={false}>Should not</option>
{/snippet}

<Card
  title="Trigger tests of {skill.name}"
  hint="Does the model read this skill when it should, and only then?"
>
  {#snippet actions()}
    <button class="button small" onclick={() => go({ kind: 'draft', skill, queries })}>
      <Sparkles />Draft queries
    </button>
    <button class="button small" onclick={() => go({ kind: 'tune', skill, queries })}>
      Improve description
    </button>
  {/snippet}
  <Paged items={queries}>
    {#snippet children(shown)}
      <!-- Keyed by place, so that an edit leaves the focus where it is. -->
      {#each shown as test, index (index)}
        <div class="row query">
          <select
            class="input small"
            aria-label="Verdict of query {index + 1}"
            bind:value={() => test.shouldTrigger, (value) => change(test, { should_trigger: value })}
          >
            {@render verdicts()}
          </select>
          <textarea
            class="input"
            rows="1"
            aria-label="Query {index + 1}"
            value={test.title}
            onchange={(event) => retype(test, event.currentTarget)}></textarea>
          {#if test.byModel}<span class="badge">model-written</span>{/if}
          <IconButton icon={Trash} label="Remove query {index + 1}" onclick={() => remove(test)} />
        </div>
      {/each}
    {/snippet}
  </Paged>
  {#if removed.length > 0}
    <p class="row muted small" role="status">
      <span class="truncate">Removed “{removed[0]!.query}”.</span>
      <button class="link" onclick={() => addQueries(skill, removed).then(() => (removed = []))}>Undo</button>
    </p>
  {/if}
  <form class="row query" onsubmit={add}>
    <select class="input small" aria-label="Verdict of the new query" bind:value={should}>
      {@render verdicts()}
    </select>
    <input class="input" aria-label="New query" placeholder="Add a message to test with…" bind:value={text} />
    <button class="button icon" aria-label="Add query" disabled={!text.trim()}><Plus /></button>
  </form>
</Card>

<style>
  .query {
    flex-wrap: wrap;
    margin-block: -0.15em;
  }
  :is(textarea, input) {
    flex: 1 1 13em;
  }
  textarea {
    max-height: 8em;
    border-color: transparent;
    field-sizing: content;
    resize: none;
  }
  textarea:hover {
    border-color: var(--line-strong);
  }
</style>
