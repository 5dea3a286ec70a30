import { reachOf, restrictFiles } from '../../agent/reach.ts';
import { messageOf } from '../../skills/text.ts';
import { runCommand, type CommandRequest, type CommandResult } from '../../tools/sandbox/run-command.ts';
import { saveEdits } from '../editor/pending-edits.ts';
import { Permissions } from '../state/permissions.svelte.ts';
import type { WorkspaceState } from '../state/workspace.svelte.ts';

type Status =
  | { kind: 'idle' | 'running' | 'stopped' }
  | { kind: 'done'; result: CommandResult }
  | { kind: 'failed'; message: string };

/** A command that the user runs by hand, with just the files that the agent would have. */
export class ScriptRun {
  readonly permissions = new Permissions();
  #status = $state.raw<Status>({ kind: 'idle' });
  #running?: AbortController;

  get status(): Status {
    return this.#status;
  }

  async start(request: CommandRequest, workspace: WorkspaceState): Promise<void> {
    const { signal } = (this.#running = new AbortController());
    this.#status = { kind: 'running' };
    try {
      await saveEdits();
      const reach = reachOf(workspace.snapshot.settings.sources);
      const result = await runCommand(request, {
        files: restrictFiles(workspace.files, reach),
        reach,
        signal,
        ask: (permission) => this.permissions.ask(permission, '', signal),
      });
      this.#status = { kind: 'done', result };
    } catch (error) {
      this.#status = signal.aborted ? { kind: 'stopped' } : { kind: 'failed', message: messageOf(error) };
    }
  }

  readonly stop = (): void => this.#running?.abort();
}
