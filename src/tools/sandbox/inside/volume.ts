import { baseName, folderOf } from '../../../skills/paths.ts';
import { compareText } from '../../../skills/text.ts';
import { LIMITS } from '../limits.ts';
import type { Delta, Listing } from '../protocol.ts';
import { FsError } from './fs-error.ts';

export interface VolumeFile {
  size: number;
  modified: number;
  /** Its own bytes, with room to grow, or the listed path whose bytes it still has. */
  content: Uint8Array | string;
}
export type VolumeFolder = Map<string, VolumeNode>;
export type VolumeNode = VolumeFile | VolumeFolder;

export const isFolder = (node: VolumeNode | undefined): node is VolumeFolder => node instanceof Map;

/**
 * The one synchronous filesystem behind the shell, Python and Node: the workspace's listing, plus changes.
 * Paths are absolute and resolved.
 */
export class Volume {
  /** The listed files whose bytes were read. */
  readonly used = new Set<string>();
  readonly #root: VolumeFolder = new Map();
  #ownBytes = 0;
  #newNodes = 0;

  constructor(
    private readonly listing: Listing,
    delta: Delta,
    /** The bytes of a listed file. It throws if they are not at hand. */
    private readonly bytesOf: (path: string) => Uint8Array,
  ) {
    const removed = new Set(delta.removed);
    const sizes = new Map(delta.written.length > 0 ? listing.paths.map((path, at) => [path, at]) : []);
    listing.paths.forEach((path, at) => {
      const file = { size: listing.sizes[at]!, modified: listing.modified[at]!, content: path };
      if (!removed.has(path)) this.#plant(path, file);
    });
    for (const { path, modified, content } of delta.written) {
      const own = typeof content !== 'string';
      this.#plant(path, {
        size: own ? content.length : listing.sizes[sizes.get(content)!]!,
        modified,
        content,
      });
      if (own) this.#ownBytes += content.length;
      if (own) this.#newNodes++;
    }
    for (const folder of delta.emptyFolders) this.#plant(folder);
  }

  find(path: string): VolumeNode | undefined {
    let node: VolumeNode | undefined = this.#root;
    for (const name of path.split('/')) if (name) node = isFolder(node) ? node.get(name) : undefined;
    return node;
  }

  get(path: string, syscall: string): VolumeNode {
    const node = this.find(path);
    if (!node) throw new FsError('ENOENT', syscall, path);
    return node;
  }

  file(path: string): VolumeFile {
    const node = this.get(path, 'open');
    if (isFolder(node)) throw new FsError('EISDIR', 'read', path);
    return node;
  }

  list(path: string): string[] {
    const node = this.get(path, 'scandir');
    if (!isFolder(node)) throw new FsError('ENOTDIR', 'scandir', path);
    return [...node.keys()].sort(compareText);
  }

  /** Everything below a folder, each folder before what it holds. */
  *walk(path: string, folder = this.find(path)): Generator<[string, VolumeNode]> {
    if (!isFolder(folder)) return;
    for (const [name, node] of folder) {
      const child = `${path === '/' ? '' : path}/${name}`;
      yield [child, node];
      if (isFolder(node)) yield* this.walk(child, node);
    }
  }

  read(file: VolumeFile): Uint8Array {
    if (typeof file.content !== 'string') return file.content.subarray(0, file.size);
    const bytes = this.bytesOf(file.content);
    this.used.add(file.content);
    return bytes;
  }

  resize(file: VolumeFile, size: number): Uint8Array {
    const own = typeof file.content === 'string' ? undefined : file.content;
    const total = this.#ownBytes + size - (own ? file.size : 0);
    if (total > LIMITS.writtenBytes) throw new FsError('ENOSPC', 'write');
    let bytes = own;
    if (!bytes || size > bytes.length || size === 0) {
      bytes = new Uint8Array(size === 0 ? 0 : Math.max(size, 2 * (own?.length ?? 0)));
      if (size > 0 && file.size > 0) bytes.set(this.read(file).subarray(0, size));
    }
    bytes.fill(0, size, file.size);
    this.#ownBytes = total;
    Object.assign(file, { size, content: bytes, modified: Date.now() });
    return bytes;
  }

  write(file: VolumeFile, bytes: Uint8Array, position = file.size): void {
    this.resize(file, Math.max(file.size, position + bytes.length)).set(bytes, position);
  }

  /** Opens a file for writing, and makes it if need be. */
  create(path: string, keepContent = false): VolumeFile {
    if (!this.find(path))
      this.#add(path, { size: 0, modified: Date.now(), content: new Uint8Array() }, 'open');
    const file = this.file(path);
    if (!keepContent) this.resize(file, 0);
    return file;
  }

  makeFolder(path: string, recursive = false): void {
    const existing = this.find(path);
    if (recursive && isFolder(existing)) return;
    if (existing) throw new FsError('EEXIST', 'mkdir', path);
    if (recursive && !this.find(folderOf(path))) this.makeFolder(folderOf(path), true);
    this.#add(path, new Map(), 'mkdir');
  }

  remove(path: string, recursive = false): void {
    const node = this.get(path, 'rm');
    if (isFolder(node) && node.size > 0 && !recursive) throw new FsError('ENOTEMPTY', 'rm', path);
    for (const [, gone] of [[path, node] as const, ...this.walk(path)]) {
      if (!isFolder(gone) && typeof gone.content === 'string') continue;
      this.#newNodes--;
      if (!isFolder(gone)) this.#ownBytes -= gone.size;
    }
    this.#parent(path, 'rm').delete(baseName(path));
  }

  move(from: string, to: string): void {
    const node = this.get(from, 'rename');
    const target = this.find(to);
    if (target === node) return;
    if (to.startsWith(`${from}/`) || from === '/') throw new FsError('EINVAL', 'rename', from);
    if (target && isFolder(target) !== isFolder(node)) {
      throw new FsError(isFolder(target) ? 'EISDIR' : 'ENOTDIR', 'rename', to);
    }
    const parent = this.#parent(to, 'rename');
    if (target) this.remove(to);
    this.#parent(from, 'rename').delete(baseName(from));
    parent.set(baseName(to), node);
  }

  /** A copy of a listed file shares its bytes, so they need not be at hand. */
  copy(from: string, to: string, recursive = false): void {
    const node = this.get(from, 'cp');
    if (to === from || to.startsWith(`${from}/`) || from === '/') throw new FsError('EINVAL', 'cp', to);
    if (isFolder(node)) {
      if (!recursive) throw new FsError('EISDIR', 'cp', from);
      this.makeFolder(to, true);
      for (const name of node.keys()) this.copy(`${from}/${name}`, `${to}/${name}`, true);
    } else if (typeof node.content === 'string') {
      Object.assign(this.create(to), { size: node.size, content: node.content });
    } else {
      this.write(this.create(to), this.read(node));
    }
  }

  delta(): Delta {
    const delta: Delta = { removed: [], written: [], emptyFolders: [] };
    const files = new Set<string>();
    for (const [path, node] of this.walk('/')) {
      if (isFolder(node)) {
        if (node.size === 0) delta.emptyFolders.push(`${path}/`);
        continue;
      }
      files.add(path);
      if (node.content === path) continue;
      const content = typeof node.content === 'string' ? node.content : node.content.slice(0, node.size);
      delta.written.push({ path, modified: node.modified, content });
    }
    delta.removed = this.listing.paths.filter((path) => !files.has(path));
    return delta;
  }

  #parent(path: string, syscall: string): VolumeFolder {
    if (path.length >= LIMITS.pathLength) throw new FsError('ENAMETOOLONG', syscall, path);
    const parent = this.find(folderOf(path));
    if (!isFolder(parent)) throw new FsError(parent ? 'ENOTDIR' : 'ENOENT', syscall, path);
    return parent;
  }

  #add(path: string, node: VolumeNode, syscall: string): void {
    if (this.#newNodes >= LIMITS.newFiles) throw new FsError('ENOSPC', syscall, path);
    this.#parent(path, syscall).set(baseName(path), node);
    this.#newNodes++;
  }

  /** Puts a file, or with a final slash only a folder, in place with all the folders above it. */
  #plant(path: string, file?: VolumeFile): void {
    const names = path.split('/').slice(1);
    const last = names.pop()!;
    let folder = this.#root;
    for (const name of names) {
      let next = folder.get(name);
      if (!isFolder(next)) folder.set(name, (next = new Map()));
      folder = next;
    }
    if (file) folder.set(last, file);
  }
}
