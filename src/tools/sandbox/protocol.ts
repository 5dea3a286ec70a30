// The page starts a shell for each command, and a process for each `python3` or `node` in it.
// Each lives in a frame of its own. The shell talks to the page; a process talks only to the shell.
import * as v from 'valibot';
import { LIMITS } from './limits.ts';

/** The workspace's files without their bytes, as columns, which cross between threads fastest. */
export interface Listing {
  paths: string[];
  sizes: number[];
  modified: number[];
}

const path = v.pipe(v.string(), v.maxLength(LIMITS.pathLength));
/** With room for the line that says what was left out. */
const output = v.pipe(v.string(), v.maxLength(LIMITS.resultCharacters + 200));
const names = v.pipe(v.array(v.string()), v.maxLength(500));

/** How the files differ from their listing. */
const Delta = v.object({
  removed: v.array(v.string()),
  /** New bytes, or the listed path whose bytes these are. */
  written: v.array(
    v.object({ path, modified: v.number(), content: v.union([v.instance(Uint8Array), v.string()]) }),
  ),
  emptyFolders: v.array(path),
});
export type Delta = v.InferOutput<typeof Delta>;

const ShellOutcome = v.object({
  kind: v.literal('done'),
  stdout: output,
  stderr: output,
  exitCode: v.pipe(v.number(), v.integer()),
  delta: Delta,
  used: v.array(v.string()),
});
export type ShellOutcome = v.InferOutput<typeof ShellOutcome>;

const Crash = v.object({ kind: v.literal('crash'), message: v.string() });

/** All that the page accepts from the sandbox. */
export const ShellMessage = v.variant('kind', [
  v.object({ kind: v.literal('read'), paths: v.array(v.string()) }),
  v.object({ kind: v.literal('spawn'), runtime: v.picklist(['python', 'node']), packages: names }),
  v.object({ kind: v.literal('kill') }),
  v.object({ kind: v.literal('install'), packages: names }),
  ShellOutcome,
  Crash,
]);
export type ShellMessage = v.InferOutput<typeof ShellMessage>;

export type Runtime = 'python' | 'node';

export interface ShellJob {
  command: string;
  stdin: string;
  cwd: string;
  listing: Listing;
  emptyFolders: string[];
}

export interface ProcessJob {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  stdin: Uint8Array;
  listing: Listing;
  delta: Delta;
  loaded: Map<string, Uint8Array>;
  /** Why each of these Python packages cannot be had. */
  refused: Record<string, string>;
}

export type ProcessMessage =
  | { kind: 'output'; stream: 'stdout' | 'stderr'; bytes: Uint8Array }
  | { kind: 'exit'; exitCode: number; delta: Delta; used: string[] }
  | { kind: 'needs-file'; path: string }
  | { kind: 'needs-packages'; packages: string[] }
  | v.InferOutput<typeof Crash>;

export interface PythonAssets {
  /** Pyodide's files and any wheels, by file name. */
  files: Record<string, Blob>;
  /** A lock file that lists only those wheels. */
  lock: string;
  /** The distributed package that provides each importable name. */
  providers: Record<string, string>;
  /** The memory of an interpreter that has just started. Without it, the process makes one and replies with it. */
  snapshot?: Blob;
}
