import { readVersion, SCRATCH, type FileChange, type Revision } from '../../agent/files.ts';
import type { ToolContext } from '../../agent/tool.ts';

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

export async function runCommand(request: CommandRequest, context: ToolContext): Promise<CommandResult> {
  const { Bash, InMemoryFs } = await import('just-bash/browser');
  const { files, reach, signal } = context;
  const fs = new InMemoryFs();
  const seen = new Map<string, Uint8Array>();
  for (const folder of [...reach, '/tmp']) fs.mkdirSync(folder, { recursive: true });
  for (const { path, version } of files.entries.values()) {
    fs.writeFileLazy(path, async () => {
      seen.set(path, await readVersion(files, version));
      return seen.get(path)!;
    });
  }
  const written = new Set<string>();
  for (const method of ['writeFile', 'appendFile'] as const) {
    const write = fs[method].bind(fs);
    fs[method] = (path, ...rest) => (written.add(path), write(path, ...rest));
  }
  const shell = new Bash({ fs, cwd: request.cwd ?? SCRATCH });
  const { stdout, stderr, exitCode } = await shell.exec(request.command, { stdin: request.stdin, signal });
  const changes: FileChange[] = [];
  for (const path of written) {
    if (reach.some((folder) => path.startsWith(folder)) && (await fs.exists(path))) {
      changes.push({ kind: 'write', path, bytes: await fs.readFileBuffer(path) });
    }
  }
  const revisions = changes.length > 0 ? await files.commit(changes, 'agent') : [];
  const used = [...seen].map(([path, bytes]) => ({ path, size: bytes.length }));
  return { stdout, stderr, exitCode, revisions, used };
}
