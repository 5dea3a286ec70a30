<script lang="ts">
  import { testSettings, type Limits } from './test-settings.svelte.ts';

  const FIELDS: Record<keyof Limits, { label: string; min: number; max: number; step?: number }> = {
    dollars: { label: 'Spending cap ($)', min: 0, max: 10_000, step: 0.01 },
    calls: { label: 'Cap on calls', min: 1, max: 1_000_000 },
    repeats: { label: 'Times per query', min: 1, max: 20 },
    queryCalls: { label: 'Calls per query', min: 1, max: 10 },
    concurrency: { label: 'At once', min: 1, max: 32 },
  };

  const { name }: { name: keyof Limits } = $props();
  const { label, ...range } = $derived(FIELDS[name]);
</script>

<!-- It belongs in a form, which refuses to start while a value is out of range. -->
<label class="field small">
  <span>{label}</span>
  <input
    class="input"
    type="number"
    required
    {...range}
    value={testSettings.limits[name]}
    oninput={({ currentTarget: input }) =>
      input.validity.valid && testSettings.set(name, input.valueAsNumber)}
  />
</label>

<style>
  label {
    flex: 1 1 7.5em;
    max-width: 11em;
  }
  input {
    width: 100%;
  }
</style>
