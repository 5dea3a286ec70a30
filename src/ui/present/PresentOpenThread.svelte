<script lang="ts">
  import { Scenes } from '../../analysis/playback/scene.ts';
  import { app } from '../state/app.svelte.ts';
  import ThreadPresentation from './ThreadPresentation.svelte';

  // The thread as it is now: nothing that happens behind the presentation may move it.
  const { session, workspace } = app;
  const scenes = new Scenes(session.view, [...workspace.files.entries.keys()]);
</script>

<ThreadPresentation title={workspace.name} {scenes} onclose={app.closeDialog} />
