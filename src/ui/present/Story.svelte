<script lang="ts">
  import { loadStory } from '../../lessons/story/story.ts';
  import { app } from '../state/app.svelte.ts';
  import { route } from '../state/route.svelte.ts';
  import Presentation from './Presentation.svelte';
  import StoryCosts from './StoryCosts.svelte';
  import StoryCover from './StoryCover.svelte';

  app.closeDialog();
</script>

{#await loadStory() then slides}
  <Presentation
    title="Agent Skills in five minutes"
    note="The company is fictional and the replies are scripted. The rest really runs."
    deck={{ length: slides.length, at: (index) => slides[index]! }}
    onclose={() => route.go('/')}
  >
    {#snippet figure(player)}
      {const costs = $derived(slides[player.index]?.costs)}
      {#if costs}<StoryCosts {costs} />{:else}<StoryCover />{/if}
    {/snippet}
  </Presentation>
{/await}
