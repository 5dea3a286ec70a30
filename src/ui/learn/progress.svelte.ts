import { recall, remember } from '../state/remembered.ts';

/** Which lessons have been finished in this browser. */
class Progress {
  #finished = $state.raw(recall<string[]>('lessons-finished') ?? []);

  has(slug: string): boolean {
    return this.#finished.includes(slug);
  }

  add(slug: string): void {
    if (!this.has(slug)) remember('lessons-finished', (this.#finished = [...this.#finished, slug]));
  }
}

export const progress = new Progress();
