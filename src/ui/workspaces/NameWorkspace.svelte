<script lang="ts">
  import { createEmptyWorkspace, renameWorkspace } from '../../workspace/naming.ts';
  import { saveEdits } from '../editor/pending-edits.ts';
  import type { NameRequest } from '../kit/name-request.ts';
  import NameDialog from '../kit/NameDialog.svelte';
  import { app } from '../state/app.svelte.ts';

  const { store, workspace } = app;
  const field = { label: 'Workspace name', isProse: true, maxLength: 100 };
  const create: NameRequest = {
    ...field,
    title: 'New workspace',
    description: 'A workspace has its own skills, tools and threads.',
    action: 'Create',
    submit: async (name) => app.openWorkspace((await createEmptyWorkspace(store, name)).id),
  };
  const rename: NameRequest = {
    ...field,
    title: 'Rename workspace',
    value: workspace.name,
    action: 'Rename',
    submit: (name) => saveEdits().then(() => renameWorkspace(store, workspace.stored, name)),
  };
  const isNew = app.dialog?.kind === 'name-workspace' && app.dialog.isNew;
</script>

<NameDialog request={isNew ? create : rename} onclose={app.closeDialog} />
