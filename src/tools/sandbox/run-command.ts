import { SCRATCH, type Revision } from '../../agent/files.ts';
import type { ToolContext } from '../../agent/tool.ts';
import { resolvePath } from '../../skills/paths.ts';
import { messageOf, plural } from '../../skills/text.ts';
import { LIMITS, TIMED_OUT, withNote } from './limits.ts';
import { listFiles, planChanges } from './workspace-changes.ts';

export interface CommandRequest {
  command: string;
  stdin?: string;
  cwd?: string;
}

export interface CommandResult {
  stdout: string;
  stderr: string;
  exitCode: number;
  revisions: Revision[];
  /** The workspace files that the command ran or opened. */
  used: { path: string; size: number }[];
}

/**
 * Runs a shell command in the sandbox. Its changes are committed together when it ends, or not at all.
 * Rejects if the signal is aborted, or if the sandbox itself cannot run.
 */
export async function runCommand(request: CommandRequest, context: ToolContext): Promise<CommandResult> {
  const { hostShell } = await import('./shell-host.ts');
  const { files, reach } = context;
  const { entries } = files;
  const { listing, emptyFolders } = listFiles(entries);
  const job = {
    command: request.command,
    stdin: request.stdin ?? '',
    cwd: resolvePath(request.cwd ?? SCRATCH),
    listing,
    emptyFolders: [...emptyFolders, ...reach, SCRATCH, '/tmp/'],
  };
  const { outcome, timedOut } = await hostShell(job, entries, context);
  const result: CommandResult = {
    stdout: outcome?.stdout ?? '',
    stderr: outcome?.stderr ?? '',
    exitCode: outcome?.exitCode ?? TIMED_OUT,
    revisions: [],
    used: [...new Set(outcome?.used)].flatMap((path) => {
      const entry = entries.get(path);
      return entry ? [{ path, size: entry.size }] : [];
    }),
  };
  const noting = (note: string, changed: Partial<CommandResult>): CommandResult => ({
    ...result,
    ...changed,
    stderr: withNote(result.stderr, note),
  });
  if (timedOut || !outcome) {
    return noting(`Stopped at the limit of ${LIMITS.seconds} seconds. No file was changed.`, {
      exitCode: TIMED_OUT,
    });
  }

  context.signal.throwIfAborted();
  try {
    const { changes, discarded } = planChanges(outcome.delta, entries, reach);
    const revisions = changes.length > 0 ? await files.commit(changes, 'agent') : [];
    if (discarded.length === 0) return { ...result, revisions };
    const others = discarded.length > 1 ? ` and ${plural(discarded.length - 1, 'other file')}` : '';
    return noting(
      `Discarded ${discarded[0]}${others}. Only files in ${reach.join(', ')} outlast a command.`,
      {
        revisions,
      },
    );
  } catch (error) {
    return noting(`${messageOf(error)} No file was changed.`, { exitCode: result.exitCode || 1 });
  }
}
