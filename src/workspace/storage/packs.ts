// The bytes of every version, which never change. IndexedDB charges by the row, so the files of
// one commit share rows ("packs"), and a version's name says where it is: `<pack>/<index>`.
import type { CommitOptions } from '../store.ts';
import type { Reading, Transaction } from './database.ts';

/** A small edit: `bytes` between the first `head` and the last `tail` bytes of a whole version. */
interface Edit {
  base: string;
  head: number;
  tail: number;
  bytes: Uint8Array;
}

type Content = Uint8Array | Edit;
export type Pack = Content[];

const PACK_BYTES = 256 * 1024;
const PACKS_AT_ONCE = 8;

const isEdit = (content: Content): content is Edit => 'base' in content;

/** Gathers the new versions of one commit. */
export class Packer {
  readonly #id = crypto.randomUUID();
  readonly #packs: Pack[] = [];
  #room = -1;

  /** Returns the name of the new version. */
  add(content: Content): string {
    const size = (isEdit(content) ? content.bytes : content).length;
    if (size > this.#room) {
      this.#packs.push([]);
      this.#room = PACK_BYTES;
    }
    this.#room -= size;
    // Storing a view would store the whole buffer behind it.
    const isView = !isEdit(content) && content.buffer.byteLength > size;
    const length = this.#packs.at(-1)!.push(isView ? new Uint8Array(content) : content);
    return `${this.#id}.${this.#packs.length - 1}/${length - 1}`;
  }

  /** Writes a few packs at a time, so that the page can draw progress and take a cancel. */
  async save(
    transaction: Transaction,
    workspace: string,
    { signal, onProgress }: CommitOptions,
  ): Promise<void> {
    const table = transaction.objectStore('packs');
    const total = this.#packs.flat().length;
    let done = 0;
    for (let first = 0; first < this.#packs.length; first += PACKS_AT_ONCE) {
      signal?.throwIfAborted();
      const packs = this.#packs.slice(first, first + PACKS_AT_ONCE);
      await Promise.all(
        packs.map((pack, index) => table.put(pack, [workspace, `${this.#id}.${first + index}`])),
      );
      done += packs.flat().length;
      onProgress?.(done, total);
    }
  }
}

async function readContents(
  transaction: Reading,
  workspace: string,
  versions: readonly string[],
): Promise<Content[]> {
  const table = transaction.objectStore('packs');
  const places = versions.map((version) => version.split('/') as [pack: string, index: string]);
  const names = [...new Set(places.map(([pack]) => pack))];
  const rows = await Promise.all(names.map((name) => table.get([workspace, name])));
  const packs = new Map(names.map((name, index) => [name, rows[index]]));
  return places.map(([pack, index]) => {
    const content = packs.get(pack)?.[Number(index)];
    if (!content) throw new Error('That version of the file is not stored.');
    return content;
  });
}

export async function readPacked(
  transaction: Reading,
  workspace: string,
  versions: readonly string[],
): Promise<Uint8Array[]> {
  const contents = await readContents(transaction, workspace, versions);
  const baseVersions = contents.filter(isEdit).map(({ base }) => base);
  const bases = (await readContents(transaction, workspace, baseVersions)).values();
  return contents.map((content) =>
    isEdit(content) ? applyEdit(bases.next().value as Uint8Array, content) : content,
  );
}

function applyEdit(base: Uint8Array, { head, tail, bytes }: Edit): Uint8Array {
  const whole = new Uint8Array(head + bytes.length + tail);
  whole.set(base.subarray(0, head));
  whole.set(bytes, head);
  whole.set(base.subarray(base.length - tail), head + bytes.length);
  return whole;
}

/** How many bytes two versions share at their start, and then at their end. */
function sharedEnds(old: Uint8Array, bytes: Uint8Array): { head: number; tail: number } {
  const shared = Math.min(old.length, bytes.length);
  let head = 0;
  let tail = 0;
  while (head < shared && old[head] === bytes[head]) head += 1;
  while (head + tail < shared && old.at(-1 - tail) === bytes.at(-1 - tail)) tail += 1;
  return { head, tail };
}

/**
 * Autosave makes a version every few keystrokes. To keep them all, `bytes` is stored as an edit of
 * the last whole version while that is much smaller. An edit never builds on another edit.
 * `kept` is how many bytes of the previous version the new one keeps.
 */
export async function shrink(
  transaction: Reading,
  workspace: string,
  previous: string,
  bytes: Uint8Array,
): Promise<{ content: Content; kept: number }> {
  const [stored] = (await readContents(transaction, workspace, [previous])) as [Content];
  const base = isEdit(stored) ? stored.base : previous;
  const whole = isEdit(stored) ? (await readPacked(transaction, workspace, [base]))[0]! : stored;
  const { head, tail } = sharedEnds(whole, bytes);
  const changed = bytes.subarray(head, bytes.length - tail);
  const ends = isEdit(stored) ? sharedEnds(applyEdit(whole, stored), bytes) : { head, tail };
  return {
    content: changed.length < bytes.length / 8 ? { base, head, tail, bytes: new Uint8Array(changed) } : bytes,
    kept: ends.head + ends.tail,
  };
}
