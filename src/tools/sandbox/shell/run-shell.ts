import { Bash, getCommandNames, type CommandName } from 'just-bash/browser';
import { messageOf } from '../../../skills/text.ts';
import { isFolder } from '../inside/volume.ts';
import { clip, LIMITS, withNote } from '../limits.ts';
import type { ShellJob, ShellOutcome } from '../protocol.ts';
import { Disk } from './disk.ts';
import type { Host } from './host.ts';
import { Processes } from './processes.ts';
import { runtimeCommands } from './runtime-commands.ts';
import { ShellFs } from './shell-fs.ts';

/** These need Node's own modules. */
const BROKEN_IN_BROWSERS = ['gzip', 'gunzip', 'zcat', 'tar', 'yq', 'xan', 'sqlite3'];
const NO_SUCH_PROGRAM =
  'This shell runs in a browser. It has python3, node and the usual file and text tools, but no network and no other programs.';

export async function runShell(job: ShellJob, outOfTime: AbortSignal, host: Host): Promise<ShellOutcome> {
  const disk = new Disk(job.listing, job.emptyFolders, host);
  if (!isFolder(disk.volume.find(job.cwd))) throw new Error(`There is no folder ${job.cwd} to run in.`);
  const processes = new Processes(disk, host);
  const shell = new Bash({
    fs: new ShellFs(disk),
    cwd: job.cwd,
    env: { HOME: '/tmp', TMPDIR: '/tmp', LANG: 'C.UTF-8' },
    commands: getCommandNames().filter((name) => !BROKEN_IN_BROWSERS.includes(name)) as CommandName[],
    customCommands: runtimeCommands(processes),
    executionLimits: { maxOutputSize: 4 * LIMITS.outputBytes },
    // Its guards patch Node's globals. Here the frame is the guard.
    defenseInDepth: false,
  });
  const result = await shell
    .exec(job.command, { stdin: job.stdin, signal: outOfTime, rawScript: true })
    .catch((error: unknown) => ({ stdout: '', stderr: `bash: ${messageOf(error)}\n`, exitCode: 1 }));

  let { stdout, stderr } = result;
  if (outOfTime.aborted) {
    stdout += processes.interrupted.stdout;
    stderr += processes.interrupted.stderr;
  }
  stderr = stderr.replace(/command not available in browser environments\..*/g, 'command not found');
  if (stderr.includes(': command not found')) stderr = withNote(stderr, NO_SUCH_PROGRAM);
  return {
    kind: 'done',
    stdout: clip(stdout),
    stderr: clip(stderr),
    exitCode: result.exitCode,
    delta: disk.volume.delta(),
    used: [...disk.used()],
  };
}
