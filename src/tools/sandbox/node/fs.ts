import { Buffer } from 'buffer/index.js';
import { baseName, folderOf, resolvePath } from '../../../skills/paths.ts';
import { FsError } from '../inside/fs-error.ts';
import { isFolder, type Volume, type VolumeNode } from '../inside/volume.ts';
import type { NodeProcess } from './node-process.ts';
import { Input, Output, type Chunk } from './streams.ts';

type PathLike = string | URL | number;
interface Settings {
  encoding?: string;
  flag?: string;
  flags?: string;
  recursive?: boolean;
  force?: boolean;
  withFileTypes?: boolean;
  throwIfNoEntry?: boolean;
}
type Options = Settings | string | null;

const STANDARD_STREAMS = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

export const fileURLToPath = (url: string | URL): string => decodeURIComponent(new URL(url).pathname);

export const pathToFileURL = (path: string): URL =>
  new URL(`file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`);

const settingsOf = (options?: Options): Settings =>
  typeof options === 'string' ? { encoding: options } : (options ?? {});

const kindOf = (node: VolumeNode): object => ({
  isFile: () => !isFolder(node),
  isDirectory: () => isFolder(node),
  isSymbolicLink: () => false,
});

/** Node's `fs`. The callback and promise forms are derived from the synchronous ones. */
export function createFs(
  volume: Volume,
  process: NodeProcess,
): Record<string, unknown> & { promises: object } {
  const descriptors = [...STANDARD_STREAMS];
  const at = (path: PathLike): string => {
    if (typeof path === 'number') return descriptors[path]!;
    return resolvePath(path instanceof URL ? fileURLToPath(path) : path, process.cwd());
  };

  function readFile(path: PathLike, options?: Options): Buffer | string {
    const { encoding } = settingsOf(options);
    const bytes =
      at(path) === '/dev/stdin' ? process.stdin.takeAll() : Buffer.from(volume.read(volume.file(at(path))));
    return encoding ? bytes.toString(encoding) : bytes;
  }

  function writeFile(path: PathLike, chunk: Chunk, options?: Options): number {
    const { encoding, flag = typeof path === 'number' ? 'a' : 'w' } = settingsOf(options);
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;
    if (!ArrayBuffer.isView(bytes)) throw new TypeError('The "data" argument must be a string or a Buffer.');
    const target = at(path);
    if (flag.includes('x') && volume.find(target)) throw new FsError('EEXIST', 'open', target);
    if (target === '/dev/stdout') process.stdout.write(bytes);
    else if (target === '/dev/stderr') process.stderr.write(bytes);
    else if (target !== '/dev/null') volume.write(volume.create(target, flag.includes('a')), bytes);
    return bytes.length;
  }

  function stat(path: PathLike, options?: Settings): object | undefined {
    if (options?.throwIfNoEntry === false && !volume.find(at(path))) return undefined;
    const node = volume.get(at(path), 'stat');
    const { size, modified } = isFolder(node) ? { size: 4096, modified: Date.now() } : node;
    const mode = isFolder(node) ? 0o40755 : 0o100755;
    const time = new Date(modified);
    return { ...kindOf(node), size, mode, mtimeMs: modified, mtime: time, ctime: time, birthtime: time };
  }

  const check = (path: PathLike): void => void volume.get(at(path), 'access');

  const operations: Record<string, (...args: never[]) => unknown> = {
    readFile,
    writeFile: (path: PathLike, chunk: Chunk, options?: Options) => void writeFile(path, chunk, options),
    appendFile: (path: PathLike, chunk: Chunk, options?: Options) =>
      void writeFile(path, chunk, { flag: 'a', ...settingsOf(options) }),
    stat,
    lstat: stat,
    access: check,
    chmod: check,
    realpath: (path: PathLike) => (check(path), at(path)),
    readdir(path: PathLike, options?: Options) {
      const { recursive, withFileTypes } = settingsOf(options);
      const folder = at(path);
      const names = volume.list(folder);
      const below = recursive
        ? [...volume.walk(folder)].map(([child]) => child.slice(folder.length).replace(/^\//, ''))
        : names;
      if (!withFileTypes) return below;
      return below.map((name) => {
        const parentPath = `${path instanceof URL ? folder : path}${folderOf(`/${name}`).slice(0, -1)}`;
        return { name: baseName(name), parentPath, ...kindOf(volume.get(resolvePath(name, folder), 'stat')) };
      });
    },
    mkdir: (path: PathLike, options?: Settings) => volume.makeFolder(at(path), options?.recursive),
    mkdtemp(prefix: string) {
      const path = prefix + Math.random().toString(36).slice(2, 8);
      volume.makeFolder(at(path));
      return path;
    },
    rm(path: PathLike, { recursive, force }: Settings = {}) {
      if (force && !volume.find(at(path))) return;
      if (!recursive) volume.file(at(path));
      volume.remove(at(path), recursive);
    },
    rmdir: (path: PathLike, options?: Settings) => (
      volume.list(at(path)),
      volume.remove(at(path), options?.recursive)
    ),
    unlink: (path: PathLike) => (volume.file(at(path)), volume.remove(at(path))),
    rename: (from: PathLike, to: PathLike) => volume.move(at(from), at(to)),
    copyFile: (from: PathLike, to: PathLike) => volume.copy(at(from), at(to)),
    cp: (from: PathLike, to: PathLike, options?: Settings) =>
      volume.copy(at(from), at(to), options?.recursive),
  };

  const promises: Record<string, unknown> = {};
  const fs: Record<string, unknown> = {
    constants: { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 },
    existsSync: (path: PathLike) => path !== '' && path !== undefined && volume.find(at(path)) !== undefined,
    openSync(path: PathLike, flag = 'r') {
      if (flag.startsWith('r')) check(path);
      else writeFile(path, '', { flag });
      return descriptors.push(at(path)) - 1;
    },
    writeSync: (descriptor: number, chunk: Chunk, ...position: unknown[]) => {
      if (position.length > 0) throw new Error('fs.writeSync can only append in the browser sandbox');
      return writeFile(descriptor, chunk);
    },
    closeSync: () => {},
    createReadStream: (path: PathLike, options?: Options) =>
      new Input(readFile(path) as Buffer, settingsOf(options).encoding),
    createWriteStream(path: PathLike, options?: Options) {
      writeFile(path, '', { flag: settingsOf(options).flags });
      return new Output((chunk) => writeFile(path, chunk, { flag: 'a' }));
    },
  };
  for (const [name, operation] of Object.entries(operations)) {
    const promised = (...args: never[]): Promise<unknown> =>
      new Promise((resolve) => resolve(operation(...args)));
    fs[`${name}Sync`] = operation;
    promises[name] = promised;
    fs[name] = (...args: never[]) => {
      const done = args.pop() as unknown as (error: unknown, result?: unknown) => void;
      promised(...args).then((result) => done(null, result), done);
    };
  }
  return { ...fs, promises: { ...promises, constants: fs.constants } };
}
