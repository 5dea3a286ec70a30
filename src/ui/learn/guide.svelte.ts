import { recall, remember } from '../state/remembered.ts';

/** The first-minute guide shows until it is closed once. */
class Guide {
  #isOpen = $state(!recall<boolean>('guide-closed'));
  card = $state(0);

  get isOpen(): boolean {
    return this.#isOpen;
  }

  open(): void {
    this.card = 0;
    this.#isOpen = true;
  }

  close(): void {
    this.#isOpen = false;
    remember('guide-closed', true);
  }
}

export const guide = new Guide();
