import pLimit from 'p-limit';
import { folderOf } from '../../../skills/paths.ts';
import { Volume } from '../inside/volume.ts';
import { MEGABYTE } from '../limits.ts';
import type { Delta, Listing } from '../protocol.ts';
import type { Host } from './host.ts';

const FIRST_BUDGET = { files: 200, bytes: 4 * MEGABYTE };
/** Small enough that the page answers each request without a stutter. */
const FILES_PER_REQUEST = 500;

class NotLoaded extends Error {
  constructor(readonly path: string) {
    super(path);
  }
}

/** The shell's volume, whose bytes are fetched from the page only as they are needed. */
export class Disk {
  volume: Volume;
  readonly loaded = new Map<string, Uint8Array>();
  /** A process works on a copy of the volume, so nothing else may touch it meanwhile. */
  readonly exclusively = pLimit(1);
  readonly #usedEarlier = new Set<string>();
  #appetite = 1;

  constructor(
    readonly listing: Listing,
    emptyFolders: string[],
    private readonly host: Pick<Host, 'read'>,
  ) {
    this.volume = this.#open({ removed: [], written: [], emptyFolders });
  }

  used(): Set<string> {
    return new Set([...this.#usedEarlier, ...this.volume.used]);
  }

  /** Takes over the files as a process left them. */
  adopt(delta: Delta, used: string[]): void {
    for (const path of [...this.volume.used, ...used]) this.#usedEarlier.add(path);
    this.volume = this.#open(delta);
  }

  /** Does synchronous work on the volume, fetching any bytes that it turns out to need. */
  use<T>(work: (volume: Volume) => T): Promise<T> {
    return this.exclusively(async () => {
      for (;;) {
        try {
          return work(this.volume);
        } catch (error) {
          if (!(error instanceof NotLoaded)) throw error;
          await this.loadAround(error.path);
        }
      }
    });
  }

  /**
   * Loads a listed file, or a folder, together with the widest folder around it that fits the budget.
   * The budget grows with each miss, so even a command that reads everything misses only a few times.
   */
  async loadAround(path: string, growth = 1.1): Promise<void> {
    if (this.loaded.has(path)) return;
    this.#appetite *= growth;
    let wanted = path.endsWith('/') ? [] : [path];
    for (let folder = folderOf(`${path}.`); ; folder = folderOf(folder)) {
      const all = this.#unloadedIn(folder);
      if (all) wanted = all;
      if (!all || folder === '/') break;
    }
    for (let start = 0; start < wanted.length; start += FILES_PER_REQUEST) {
      const paths = wanted.slice(start, start + FILES_PER_REQUEST);
      const contents = await this.host.read(paths);
      paths.forEach((path, at) => this.loaded.set(path, contents[at]!));
    }
  }

  /** Nothing if they are over the budget. */
  #unloadedIn(folder: string): string[] | undefined {
    const found: string[] = [];
    let bytes = 0;
    for (const [at, path] of this.listing.paths.entries()) {
      if (!path.startsWith(folder) || this.loaded.has(path)) continue;
      found.push(path);
      bytes += this.listing.sizes[at]!;
      if (Math.max(found.length / FIRST_BUDGET.files, bytes / FIRST_BUDGET.bytes) > this.#appetite) return;
    }
    return found;
  }

  #open(delta: Delta): Volume {
    return new Volume(this.listing, delta, (path) => {
      const bytes = this.loaded.get(path);
      if (!bytes) throw new NotLoaded(path);
      return bytes;
    });
  }
}
