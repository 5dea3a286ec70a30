<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Circle from '@lucide/svelte/icons/circle-dashed';
  import Minus from '@lucide/svelte/icons/minus';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import { STATUS_LABELS, type Status } from '../../evals/results.ts';

  const LOOKS = {
    passed: [Check, 'good'],
    failed: [X, 'danger'],
    error: [TriangleAlert, 'warning'],
    ungraded: [Minus, 'system'],
    pending: [Circle, 'system'],
  } as const;

  const { status }: { status: Status } = $props();
  const [Icon, kind] = $derived(LOOKS[status]);
</script>

<span data-kind={kind} role="img" aria-label={STATUS_LABELS[status]} title={STATUS_LABELS[status]}>
  <Icon />
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 1.5em;
    height: 1.5em;
    border-radius: 50%;
    background: var(--tint);
    color: var(--kind);
  }
</style>
