<script lang="ts">
  import { app } from '../state/app.svelte.ts';
</script>

<span class="truncate">{app.workspace.name}</span>
