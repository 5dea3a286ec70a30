import { Buffer } from 'buffer/index.js';
import type { BufferEncoding, FileContent, IFileSystem } from 'just-bash/browser';
import { resolvePath } from '../../../skills/paths.ts';
import { decodeText } from '../../../skills/text.ts';
import { FsError } from '../inside/fs-error.ts';
import { isFolder, type Volume } from '../inside/volume.ts';
import { asShellScript } from '../script-command.ts';
import type { Disk } from './disk.ts';

type Stat = Awaited<ReturnType<IFileSystem['stat']>>;
/** `toRun` is set by build/shell-patches.ts when the shell reads a file in order to run it. */
type Options = BufferEncoding | { encoding?: BufferEncoding | null; toRun?: boolean };

const encodingOf = (options?: Options): BufferEncoding =>
  (typeof options === 'string' ? options : options?.encoding) ?? 'utf8';

const toBytes = (content: FileContent, options?: Options): Uint8Array =>
  typeof content === 'string' ? Buffer.from(content, encodingOf(options)) : content;

/** The volume as just-bash wants it. Every file is executable, as a workspace stores no modes. */
export class ShellFs implements IFileSystem {
  constructor(private readonly disk: Disk) {}

  #at<T>(path: string, work: (volume: Volume, path: string) => T): Promise<T> {
    return this.disk.use((volume) => work(volume, resolvePath(path)));
  }

  readFileBuffer(path: string): Promise<Uint8Array> {
    return this.#at(path, (volume, path) => volume.read(volume.file(path)).slice());
  }

  async readFile(path: string, options?: Options): Promise<string> {
    const bytes = await this.readFileBuffer(path);
    if (typeof options === 'object' && options.toRun) return asShellScript(path, decodeText(bytes));
    const encoding = encodingOf(options);
    return encoding.startsWith('utf') ? decodeText(bytes) : Buffer.from(bytes).toString(encoding);
  }

  writeFile(path: string, content: FileContent, options?: Options): Promise<void> {
    return this.#write(path, toBytes(content, options), false);
  }

  appendFile(path: string, content: FileContent, options?: Options): Promise<void> {
    return this.#write(path, toBytes(content, options), true);
  }

  #write(path: string, bytes: Uint8Array, append: boolean): Promise<void> {
    return this.#at(path, (volume, path) => {
      if (path !== '/dev/null') volume.write(volume.create(path, append), bytes);
    });
  }

  // The shell sets up /bin, /dev and /proc through these two.
  writeFileSync(path: string, content: FileContent): void {
    this.disk.volume.write(this.disk.volume.create(path), toBytes(content));
  }

  mkdirSync(path: string): void {
    this.disk.volume.makeFolder(path, true);
  }

  exists(path: string): Promise<boolean> {
    return this.#at(path, (volume, path) => volume.find(path) !== undefined);
  }

  stat(path: string): Promise<Stat> {
    return this.#at(path, (volume, path) => {
      const node = volume.get(path, 'stat');
      const file = isFolder(node) ? undefined : node;
      return {
        isFile: file !== undefined,
        isDirectory: file === undefined,
        isSymbolicLink: false,
        mode: 0o755,
        size: file?.size ?? 0,
        mtime: new Date(file?.modified ?? Date.now()),
        identity: path,
      };
    });
  }

  lstat(path: string): Promise<Stat> {
    return this.stat(path);
  }

  mkdir(path: string, options?: { recursive?: boolean }): Promise<void> {
    return this.#at(path, (volume, path) => volume.makeFolder(path, options?.recursive));
  }

  createExclusive(path: string, options: { directory?: boolean }): Promise<void> {
    return this.#at(path, (volume, path) => {
      if (volume.find(path)) throw new FsError('EEXIST', 'open', path);
      if (options.directory) volume.makeFolder(path);
      else volume.create(path);
    });
  }

  readdir(path: string): Promise<string[]> {
    return this.#at(path, (volume, path) => volume.list(path));
  }

  rm(path: string, options?: { recursive?: boolean; force?: boolean }): Promise<void> {
    return this.#at(path, (volume, path) => {
      if (!options?.force || volume.find(path)) volume.remove(path, options?.recursive);
    });
  }

  cp(from: string, to: string, options?: { recursive?: boolean }): Promise<void> {
    return this.#at(from, (volume, from) => volume.copy(from, resolvePath(to), options?.recursive));
  }

  mv(from: string, to: string): Promise<void> {
    return this.#at(from, (volume, from) => volume.move(from, resolvePath(to)));
  }

  resolvePath(base: string, path: string): string {
    return resolvePath(path, base);
  }

  getAllPaths(): string[] {
    return ['/', ...Array.from(this.disk.volume.walk('/'), ([path]) => path)];
  }

  realpath(path: string): Promise<string> {
    return this.#at(path, (volume, path) => volume.get(path, 'realpath') && path);
  }

  async chmod(path: string): Promise<void> {
    await this.stat(path);
  }

  utimes(path: string, _accessed: Date, modified: Date): Promise<void> {
    return this.#at(path, (volume, path) => {
      const node = volume.get(path, 'utimes');
      if (!isFolder(node)) node.modified = modified.getTime();
    });
  }

  symlink(_target: string, path: string): Promise<void> {
    return Promise.reject(new FsError('ENOTSUP', 'symlink', path));
  }

  link(_target: string, path: string): Promise<void> {
    return Promise.reject(new FsError('ENOTSUP', 'link', path));
  }

  readlink(path: string): Promise<string> {
    return Promise.reject(new FsError('EINVAL', 'readlink', path));
  }
}
