<script lang="ts">
  import type { LayerKind } from '../../agent/layers.ts';
  import { KINDS } from './kinds.ts';

  /** `filled` means that the thing is in the prompt. */
  const { kind, filled = true }: { kind: LayerKind; filled?: boolean } = $props();
  const Icon = $derived(KINDS[kind].icon);
</script>

<span class={['swatch', { filled }]} data-kind={kind} title={KINDS[kind].label}><Icon /></span>
