import { ConflictError, readVersion, type Files } from '../agent/files.ts';
import { decodeForEditing, encodeEdited } from '../skills/encoding.ts';
import { messageOf } from '../skills/text.ts';

export type DraftStatus =
  | { kind: 'saved' | 'unsaved' }
  /** The file was changed or deleted elsewhere while there was typing here. Nothing is saved until one is chosen. */
  | { kind: 'conflict' }
  | { kind: 'failed'; message: string };

/** The stored file that a draft started from. */
export interface Base {
  version: string | null;
  bytes: Uint8Array;
  text: string;
}

export async function loadBase(files: Files, path: string): Promise<Base> {
  const version = files.entries.get(path)?.version ?? null;
  const bytes = version ? await readVersion(files, version) : new Uint8Array();
  return { version, bytes, text: decodeForEditing(bytes) };
}

/** The text of one file while it is edited. It never overwrites a version that it has not seen. */
export class Draft {
  text: string;
  status: DraftStatus = { kind: 'saved' };
  /** The text of a save that is under way, which may or may not have been stored. */
  saving?: string;
  #queue = Promise.resolve();

  constructor(
    private readonly files: Files,
    readonly path: string,
    public base: Base,
    private readonly onChange: () => void = () => {},
  ) {
    this.text = base.text;
  }

  edit(text: string): void {
    this.text = text;
    this.#report(this.status.kind === 'saved' ? { kind: 'unsaved' } : this.status);
  }

  /** Saves what was typed or, if nothing was, takes up a change from elsewhere. It never rejects. */
  sync(): Promise<void> {
    return this.#enqueue(async () => {
      const version = this.files.entries.get(this.path)?.version ?? null;
      if (version !== this.base.version) {
        const theirs = await loadBase(this.files, this.path);
        // A restore or a repeated import can give a new version to the same text.
        const isUnchanged = theirs.version !== null && theirs.text === this.base.text;
        if (this.text === this.base.text) this.text = theirs.text;
        else if (this.text !== theirs.text && !isUnchanged) throw new ConflictError(this.path);
        this.base = theirs;
      }
      await this.#save();
    });
  }

  /** Ends a conflict. The other version stays in the file's history. */
  keepMine(): Promise<void> {
    return this.#enqueue(async () => {
      this.base = await loadBase(this.files, this.path);
      await this.#save();
    });
  }

  takeTheirs(): Promise<void> {
    return this.#enqueue(async () => {
      this.base = await loadBase(this.files, this.path);
      this.text = this.base.text;
    });
  }

  async #save(): Promise<void> {
    const { path, text, base } = this;
    if (text === base.text) return;
    const bytes = encodeEdited(text, base.bytes);
    this.saving = text;
    const [revision] = await this.files.commit(
      [{ kind: 'write', path, bytes, expect: base.version }],
      'user',
    );
    this.base = { version: revision!.after!, bytes, text };
  }

  #enqueue(step: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(step).then(
      () => this.#settle({ kind: this.text === this.base.text ? 'saved' : 'unsaved' }),
      (error: unknown) =>
        this.#settle(
          error instanceof ConflictError
            ? { kind: 'conflict' }
            : { kind: 'failed', message: messageOf(error) },
        ),
    );
    return this.#queue;
  }

  #settle(status: DraftStatus): void {
    this.saving = undefined;
    this.#report(status);
  }

  #report(status: DraftStatus): void {
    this.status = status;
    this.onChange();
  }
}
