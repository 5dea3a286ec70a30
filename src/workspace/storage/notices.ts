import type { Unsubscribe } from '../store.ts';

/** Says only where to look: the database holds what changed. */
export type Notice =
  | { about: 'workspaces' }
  | { about: 'files'; workspace: string }
  | { about: 'thread'; workspace: string; thread: string };

export class Listeners<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  add(listener: (value: Value) => void): Unsubscribe {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  notify(value: Value): void {
    for (const listener of [...this.#listeners]) listener(value);
  }
}

/** Carries notices to the other tabs that share the database. */
export class OtherTabs extends Listeners<Notice> {
  readonly #channel?: BroadcastChannel;

  constructor(sharesDatabase: boolean) {
    super();
    if (!sharesDatabase) return;
    this.#channel = new BroadcastChannel('skillscope-storage-1');
    this.#channel.onmessage = ({ data }: MessageEvent<Notice>) => this.notify(data);
  }

  tell(notice: Notice): void {
    this.#channel?.postMessage(notice);
  }
}
