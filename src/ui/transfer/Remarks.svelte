<script lang="ts">
  import type { Remark } from '../../workspace/export/prepared.ts';

  const { remarks }: { remarks: Remark[] } = $props();
  const MOST_SHOWN = 20;
</script>

<ul class="small">
  {#each remarks.slice(0, MOST_SHOWN) as { about, text }, index (index)}
    <li><b>{about}:</b> {text}</li>
  {/each}
  {#if remarks.length > MOST_SHOWN}<li>
      And {(remarks.length - MOST_SHOWN).toLocaleString('en')} more.
    </li>{/if}
</ul>

<style>
  ul {
    width: 100%;
    margin: 0;
    padding-left: 1.3em;
  }
</style>
