<script lang="ts">
  import { untrack } from 'svelte';
  import type { Scenes } from '../../analysis/playback/scene.ts';
  import { deckOf } from '../../analysis/playback/steps.ts';
  import Presentation from './Presentation.svelte';
  import { provenanceOf } from './provenance.ts';

  const { title, scenes, onclose }: { title: string; scenes: Scenes; onclose: () => void } = $props();
  const deck = untrack(() => deckOf(scenes));
</script>

<Presentation {title} note={provenanceOf(scenes.view)} {deck} {onclose} />
