import { toHex } from '@exodus/bytes/hex.js';
import type { ToolContext } from '../../agent/tool.ts';

interface Package {
  name: string;
  file_name: string;
  sha256: string;
  depends: string[];
  imports: string[];
}

export interface LockFile {
  info: unknown;
  packages: Record<string, Package>;
}

export async function download(url: string | URL, signal?: AbortSignal): Promise<Blob> {
  const response = await fetch(url, { signal, referrerPolicy: 'no-referrer' }).catch((cause: unknown) => {
    throw new Error(`${url} could not be reached.`, { cause });
  });
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
  return response.blob();
}

const keyOf = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

/** The packages that Pyodide distributes. A script can only name one: addresses and hashes are the lock file's. */
export class PackageIndex {
  readonly providers: Record<string, string>;
  readonly #packages: Map<string, Package>;
  readonly #wheels = new Map<Package, Blob>();

  constructor(
    private readonly lock: LockFile,
    private readonly url: string,
  ) {
    const packages = Object.entries(lock.packages);
    this.#packages = new Map(packages);
    this.providers = Object.fromEntries(
      packages.flatMap(([key, { imports }]) => imports.map((name) => [name, key])),
    );
  }

  /** Fetches whatever is missing of these packages and their dependencies, if the user agrees. Throws the reason if not. */
  async fetch(names: string[], context: Pick<ToolContext, 'ask' | 'signal'>): Promise<void> {
    const missing = this.#withDependencies(names).filter((item) => !this.#wheels.has(item));
    if (missing.length === 0) return;
    const addressOf = (item: Package): URL => new URL(item.file_name, this.url);
    const origin = [...new Set(missing.map((item) => addressOf(item).origin))].join(', ');
    if (!(await context.ask({ kind: 'packages', names: missing.map((item) => item.name), origin }))) {
      throw new Error('The user did not allow the download.');
    }
    await Promise.all(
      missing.map(async (item) => {
        const wheel = await download(addressOf(item), context.signal);
        const digest = await crypto.subtle.digest('SHA-256', await wheel.arrayBuffer());
        if (toHex(new Uint8Array(digest)) !== item.sha256) {
          throw new Error(
            `The download of ${item.name} does not match its SHA-256 hash, so it was not used.`,
          );
        }
        this.#wheels.set(item, wheel);
      }),
    );
  }

  /** The fetched wheels for these packages, by file name, and a lock file that lists only them. */
  bundle(names: string[]): { wheels: Record<string, Blob>; lock: string } {
    const wheels: Record<string, Blob> = {};
    const packages: LockFile['packages'] = {};
    for (const item of this.#withDependencies(names)) {
      const wheel = this.#wheels.get(item);
      if (!wheel) continue;
      const fileName = item.file_name.split('/').at(-1)!;
      wheels[fileName] = wheel;
      packages[keyOf(item.name)] = { ...item, file_name: fileName };
    }
    return { wheels, lock: JSON.stringify({ info: this.lock.info, packages }) };
  }

  #withDependencies(names: string[]): Package[] {
    const keys = new Set(names.map(keyOf));
    const found: Package[] = [];
    for (const key of keys) {
      const item = this.#packages.get(key);
      if (!item) throw new Error(`Pyodide does not distribute ${key}, so it cannot be used in a browser.`);
      found.push(item);
      for (const name of item.depends) keys.add(keyOf(name));
    }
    return found;
  }
}
