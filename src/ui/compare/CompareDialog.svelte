<script lang="ts">
  import { compareStrategies, costRatio } from '../../analysis/compare/compare.ts';
  import { plural } from '../../skills/text.ts';
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import CompareChart from './CompareChart.svelte';

  const { view } = app.session;
  const comparison = compareStrategies(view);
  const progressive = comparison.inlineAvailable ? 'inline' : 'tool-list';
  const STOPS = [1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000];
  const stops = [...new Set([...STOPS, comparison.skillCount])]
    .filter((count) => count >= Math.min(view.state.active.size, comparison.skillCount))
    .sort((a, b) => a - b);

  let stop = $state(stops.indexOf(comparison.skillCount));
  let warm = $state(false);
  const count = $derived(stops[stop]!);
  const projection = $derived(comparison.project(count, warm));
  const percent = $derived(Math.round((costRatio(projection, progressive) - 1) * 100));
  const paysFrom = $derived(
    percent > 0
      ? stops.find((other) => other > count && costRatio(comparison.project(other, warm), progressive) < 1)
      : undefined,
  );
</script>

<Dialog
  title="Compare strategies"
  description="This thread, replayed four ways. A projection from estimated tokens: no model was called."
  size="wide"
  onclose={app.closeDialog}
>
  <div class="verdict" data-kind={percent > 0 ? 'warning' : 'good'} role="status">
    <p>
      With {plural(count, 'skill')}, progressive disclosure costs
      <b>
        {percent === 0 ? 'about the same as' : `${Math.abs(percent)}% ${percent > 0 ? 'more' : 'less'} than`}
      </b> everything up front.
    </p>
    <p class="muted">
      {#if percent > 0}
        Its extra round trips outweigh what it leaves out.{paysFrom
          ? ` It is the cheaper one by ${paysFrom} skills.`
          : ''}
      {:else}
        That counts its extra round trips, and gives both sides their caching.
      {/if}
    </p>
  </div>

  <div class="row wrap controls">
    <label class="row grow">
      <b>Library size</b>
      <input
        class="grow"
        type="range"
        min="0"
        max={stops.length - 1}
        aria-valuetext={plural(count, 'skill')}
        disabled={comparison.skillCount === 0}
        bind:value={stop}
      />
      <span class="count number">{plural(count, 'skill')}</span>
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={warm} />Busy service: the start of the prompt is already cached
    </label>
  </div>

  <CompareChart {projection} />

  <ul class="muted small">
    <li>
      It assumes that the model acts alike under each strategy, and picks the right skill as often from a
      large library as from a small one.
    </li>
    <li>
      Added skills are the size of your average one, bind as many tools, and go unused. Billed input weights
      each token by its cache price.
    </li>
    {#if !comparison.inlineAvailable}<li>
        {view.state.setup?.model.id} takes no tools mid-conversation, so the inline row shows what it would cost
        if it did.
      </li>{/if}
    <li>
      To run a strategy for real, set <code>disclosure</code> in agent.yaml to <code>eager</code>,
      <code>tool-list</code>
      or <code>progressive</code>, or pin with <code>/name</code>.
    </li>
  </ul>
</Dialog>

<style>
  .verdict p:first-child {
    font-size: clamp(1.1rem, 2.4vw, 1.5rem);
    font-weight: 560;
    letter-spacing: -0.015em;
    line-height: 1.3;
  }
  .verdict b {
    color: var(--kind);
    font-weight: 750;
  }
  .controls {
    gap: 0.5em 1.5em;
    padding: 0.7em 1em;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  label.grow {
    flex-basis: 18em;
  }
  .count {
    width: 5.5em;
  }
  ul {
    margin: 0;
    padding-left: 1.2em;
  }
</style>
