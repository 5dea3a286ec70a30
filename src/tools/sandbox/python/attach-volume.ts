import type { PyodideAPI } from 'pyodide';
import { resolvePath } from '../../../skills/paths.ts';
import { FsError } from '../inside/fs-error.ts';
import { isFolder, type Volume, type VolumeFile } from '../inside/volume.ts';

// The parts of Emscripten's filesystem that a backend needs.
interface Node {
  id: number;
  name: string;
  mode: number;
  node_ops: object;
  stream_ops: object;
  /** Held here, so that an open file outlives its name. */
  file?: VolumeFile;
}
interface Stream {
  node: Node;
  position: number;
}
interface EmscriptenFs {
  ErrnoError: new (errno: number) => Error;
  createNode(parent: Node, name: string, mode: number): Node;
  lookupPath(path: string): { node: Node };
  lookupNode(parent: Node, name: string): Node;
  hashRemoveNode(node: Node): void;
  getPath(node: Node): string;
  isDir(mode: number): boolean;
}

const FOLDER_MODE = 0o40755;
const FILE_MODE = 0o100755;

/**
 * Makes the volume Python's filesystem. Emscripten asks a folder only for names that it does not know yet,
 * so Python's own /lib, /dev and /proc stay as they are.
 */
export function attachVolume(pyodide: PyodideAPI, volume: Volume): void {
  const fs = pyodide.FS as unknown as EmscriptenFs;
  const pathOf = (parent: Node, name = ''): string => resolvePath(name, fs.getPath(parent));

  const withErrnos = (operations: Record<string, (...args: never[]) => unknown>): object =>
    Object.fromEntries(
      Object.entries(operations).map(([name, operation]) => [
        name,
        (...args: never[]) => {
          try {
            return operation(...args);
          } catch (error) {
            throw error instanceof FsError ? new fs.ErrnoError(error.errno) : error;
          }
        },
      ]),
    );

  function lookup(parent: Node, name: string): Node {
    const found = volume.get(pathOf(parent, name), 'stat');
    const node = fs.createNode(parent, name, isFolder(found) ? FOLDER_MODE : FILE_MODE);
    return Object.assign(node, operations, { file: isFolder(found) ? undefined : found });
  }

  const remove = (parent: Node, name: string): void => volume.remove(pathOf(parent, name));

  const operations = {
    node_ops: withErrnos({
      lookup,
      unlink: remove,
      rmdir: remove,
      readdir: (node: Node) => ['.', '..', ...volume.list(pathOf(node))],
      getattr({ id, mode, file }: Node) {
        const size = file?.size ?? 4096;
        const time = new Date(file?.modified ?? Date.now());
        const fixed = { dev: 1, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096 };
        return {
          ...fixed,
          ino: id,
          mode,
          size,
          blocks: Math.ceil(size / 512),
          atime: time,
          mtime: time,
          ctime: time,
        };
      },
      setattr({ file }: Node, { size, mtime }: { size?: number; mtime?: number | null }) {
        if (file && size !== undefined) volume.resize(file, size);
        if (file && typeof mtime === 'number') file.modified = mtime;
      },
      mknod(parent: Node, name: string, mode: number) {
        if (fs.isDir(mode)) volume.makeFolder(pathOf(parent, name));
        else volume.create(pathOf(parent, name));
        return lookup(parent, name);
      },
      rename(node: Node, parent: Node, name: string) {
        const replaced = volume.find(pathOf(parent, name)) && fs.lookupNode(parent, name);
        volume.move(pathOf(node), pathOf(parent, name));
        if (replaced) fs.hashRemoveNode(replaced);
        node.name = name;
      },
    }),
    stream_ops: withErrnos({
      read({ node }: Stream, heap: Int8Array, offset: number, length: number, position: number) {
        const bytes = volume.read(node.file!).subarray(position, position + length);
        heap.set(bytes, offset);
        return bytes.length;
      },
      write({ node }: Stream, heap: Int8Array, offset: number, length: number, position: number) {
        volume.write(node.file!, new Uint8Array(heap.buffer, heap.byteOffset + offset, length), position);
        return length;
      },
      llseek({ node, position }: Stream, offset: number, whence: number) {
        const target = offset + [0, position, node.file?.size ?? 0][whence]!;
        if (target < 0) throw new FsError('EINVAL', 'seek');
        return target;
      },
    }),
  };

  for (const path of ['/tmp', '/home']) fs.hashRemoveNode(fs.lookupPath(path).node);
  for (const path of ['/lib', '/']) Object.assign(fs.lookupPath(path).node, operations);
}
