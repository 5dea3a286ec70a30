import { encodeText } from '../skills/text.ts';
import { ConflictError, type FileChange, type FileEntry, type Files, type Revision } from './files.ts';

/** Files that last as long as this object. Over a `base`, it is a throwaway view that never writes through. */
export class MemoryFiles implements Files {
  entries: ReadonlyMap<string, FileEntry>;
  readonly #bytes = new Map<string, Uint8Array>();

  constructor(
    private readonly base?: Files,
    entries: ReadonlyMap<string, FileEntry> = base?.entries ?? new Map(),
  ) {
    this.entries = entries;
  }

  static async from(contents: Record<string, string | Uint8Array>): Promise<MemoryFiles> {
    const files = new MemoryFiles();
    await files.commit(writesOf(contents));
    return files;
  }

  async readVersions(versions: readonly string[]): Promise<Uint8Array[]> {
    const missing = versions.filter((version) => !this.#bytes.has(version));
    if (missing.length > 0 && !this.base) throw new Error('That version of the file is not stored.');
    const inherited = (missing.length > 0 ? await this.base!.readVersions(missing) : []).values();
    return versions.map((version) => this.#bytes.get(version) ?? inherited.next().value!);
  }

  async commit(changes: readonly FileChange[]): Promise<Revision[]> {
    const contents: (Uint8Array | undefined)[] = [];
    for (const change of changes) {
      if (change.kind === 'link') contents.push(...(await this.readVersions([change.version])));
      else contents.push(change.kind === 'write' ? change.bytes : undefined);
    }
    const entries = new Map(this.entries);
    const revisions = changes.map((change, index): Revision => {
      const { path, expect } = change;
      const before = entries.get(path)?.version;
      if (expect !== undefined && expect !== (before ?? null)) throw new ConflictError(path);
      const bytes = contents[index];
      if (!bytes) {
        entries.delete(path);
        return { path, before };
      }
      const version = change.kind === 'link' ? change.version : crypto.randomUUID();
      this.#bytes.set(version, bytes);
      entries.set(path, { path, size: bytes.length, version, modified: Date.now() });
      return { path, before, after: version };
    });
    this.entries = entries;
    return revisions;
  }
}

export const writesOf = (contents: Record<string, string | Uint8Array>): FileChange[] =>
  Object.entries(contents).map(([path, content]) => ({
    kind: 'write',
    path,
    bytes: typeof content === 'string' ? encodeText(content) : content,
  }));
