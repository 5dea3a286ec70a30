<script lang="ts">
  import RefreshSkills from './RefreshSkills.svelte';
</script>

<section class="pane" aria-label="Library">
  <div class="pane-header">
    <h2>Library</h2>
    <span class="muted small">what exists</span>
  </div>
  <RefreshSkills />
</section>
