import type { BilledCall } from '../../analysis/ledger.ts';
import { loadedPaths } from '../../analysis/thread-view.ts';
import type { Session } from './session.svelte.ts';

export type PaneName = 'library' | 'timeline' | 'prompt';

/** One selection drives all panes. */
export class Selection {
  /** A choice lapses when the thread changes or grows by a call, so that a run is followed. */
  #chosen = $state.raw<{ number: number; thread: string; calls: number }>();
  hovered = $state<number>();
  /** Another object for every request, so that asking for the same line twice goes there twice. */
  #file = $state.raw<{ path: string; line?: number }>();
  /** What the Prompt pane is searched for. */
  search = $state('');
  /** The pane that shows on a narrow screen. */
  pane = $state<PaneName>('timeline');

  /** The hovered call, or else the chosen one, or else the latest. */
  readonly call: BilledCall | undefined = $derived.by(() => {
    const { view, info } = this.session;
    const chosen =
      this.#chosen?.thread === info.id && this.#chosen.calls === view.calls.length ? this.#chosen.number : 0;
    return view.calls[(this.hovered ?? chosen) - 1] ?? view.calls.at(-1);
  });

  /** The files that have text in the selected call's prompt. */
  readonly loaded: ReadonlySet<string> = $derived(this.call ? loadedPaths(this.call) : new Set<string>());

  constructor(private readonly session: Session) {}

  get file(): { path: string; line?: number } | undefined {
    return this.#file;
  }

  readonly selectCall = (number: number): void => {
    this.#chosen = { number, thread: this.session.info.id, calls: this.session.view.calls.length };
  };

  readonly openFile = (path: string, line?: number): void => {
    this.#file = { path, line };
    this.pane = 'library';
  };

  closeFile(): void {
    this.#file = undefined;
  }
}
