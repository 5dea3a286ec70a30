import { messageOf } from '../../skills/text.ts';

export interface Progress {
  step: string;
  done?: number;
  total?: number;
}

/** One piece of long work at a time, which reports progress and can be cancelled. */
export class Task {
  progress = $state.raw<Progress>();
  error = $state<string>();
  #controller?: AbortController;

  get running(): boolean {
    return this.progress !== undefined;
  }

  readonly report = (step: string, done: number, total: number): void => {
    const last = this.progress;
    // Drawing each of 50,000 files would take longer than reading them.
    if (last && (last.step !== step || done - (last.done ?? 0) >= total / 100))
      this.progress = { step, done, total };
  };

  async run(step: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    this.progress = { step };
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.error = messageOf(error);
    } finally {
      if (!signal.aborted) this.progress = undefined;
    }
  }

  readonly cancel = (): void => {
    this.#controller?.abort();
    this.progress = this.error = undefined;
  };
}
