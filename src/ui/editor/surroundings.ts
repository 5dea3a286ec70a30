import { resolveAccess } from '../../agent/access.ts';
import { KNOWN_MODELS } from '../../models/facts.ts';
import { toolsOf } from '../../runtime/assemble.ts';
import type { Choices } from '../../workspace/suggestions.ts';
import { app } from '../state/app.svelte.ts';
import { preferences } from '../state/preferences.svelte.ts';
import type { Snapshot } from '../../runtime/snapshot.ts';

/** What the checks and the completions know of the rest of the workspace. */
export async function loadSurroundings(snapshot: Snapshot = app.workspace.snapshot): Promise<Choices> {
  const { entries, settings } = snapshot;
  const tools = toolsOf(snapshot, preferences.extraTools);
  // A glob that is refused stops a run with its own message. Here its label just matches nothing.
  const { labels } = await resolveAccess(settings, {}, tools).catch(() => ({ labels: [] }));
  return {
    paths: entries,
    tools: new Set(tools.keys()),
    labels: new Map(labels),
    models: KNOWN_MODELS.map(({ id }) => id),
    roles: [...settings.roles.keys()],
  };
}
