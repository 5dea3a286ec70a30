<script lang="ts">
  import { FACTS_DATE, KNOWN_MODELS, type FactOverrides, type Prices } from '../../models/facts.ts';
  import { PROVIDERS } from '../../models/provider.ts';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';

  const PRICES: Record<keyof Prices, string> = {
    input: 'Input',
    output: 'Output',
    cacheRead: 'Cache read',
    cacheWrite: 'Cache write',
  };
  const LIMITS = { context: 'Context', cacheMinimum: 'Cache minimum' };
  let id = $state(app.session.choices.model);

  const ids = $derived(
    new Set([
      app.session.choices.model,
      ...KNOWN_MODELS.map((model) => model.id),
      ...Object.keys(preferences.overrides),
    ]),
  );
  const facts = $derived(preferences.facts(id));

  function override(change: FactOverrides[string]): void {
    preferences.override(id, change);
  }

  /** Prices that are still unknown start from the one given, at the usual ratios, and show in their fields. */
  function setPrice(key: keyof Prices, price: number): void {
    const usual: Prices = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
    const scaled = Object.entries(usual).map(([name, ratio]) => [
      name,
      Number(((price * ratio) / usual[key]).toPrecision(4)),
    ]);
    override({ prices: { ...(facts.prices ?? Object.fromEntries(scaled)), [key]: price } });
  }

  function reset(): void {
    preferences.overrides = Object.fromEntries(
      Object.entries(preferences.overrides).filter(([model]) => model !== id),
    );
  }
</script>

{#snippet number(label: string, value: number | undefined, set: (value: number) => void)}
  <label class="field">
    <span class="small">{label}</span>
    <input
      class="input"
      type="number"
      min="0"
      step="any"
      placeholder="unknown"
      {value}
      onchange={({ currentTarget: { valueAsNumber } }) => valueAsNumber >= 0 && set(valueAsNumber)}
    />
  </label>
{/snippet}

<div class="stack">
  <p class="muted small">
    From published figures as of {FACTS_DATE}, and not checked against a bill. Prices are dollars per million
    tokens; limits are tokens.
  </p>
  <div class="row">
    <select class="input grow" aria-label="Model to edit" bind:value={id}>
      {#each ids as option (option)}<option>{option}</option>{/each}
    </select>
    <button class="button" disabled={!Object.hasOwn(preferences.overrides, id)} onclick={reset}>Reset</button>
  </div>
  <div class="numbers">
    {#each Object.entries(PRICES) as [key, label] (key)}
      {@render number(label, facts.prices?.[key as keyof Prices], (price) =>
        setPrice(key as keyof Prices, price),
      )}
    {/each}
    {#each Object.entries(LIMITS) as [key, label] (key)}
      {@render number(label, facts[key as keyof typeof LIMITS], (tokens) => override({ [key]: tokens }))}
    {/each}
  </div>
  {#if !facts.known}
    <label class="row">
      Called through
      <select class="input" bind:value={() => facts.provider, (provider) => override({ provider })}>
        {#each Object.entries(PROVIDERS) as [value, { name }] (value)}<option {value}>
            {name}’s API
          </option>{/each}
      </select>
    </label>
  {/if}
  <label class="row">
    <input
      type="checkbox"
      bind:checked={
        () => facts.toolChanges !== 'none',
        (takes) => override({ toolChanges: takes ? 'add-and-remove' : 'none' })
      }
    />
    Takes new tools in the middle of a conversation
  </label>
</div>

<style>
  .numbers {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(6.5rem, 1fr));
    gap: 0.6em;
  }
  .numbers input {
    width: 100%;
  }
</style>
