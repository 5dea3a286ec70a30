import type { Deck, Slide } from '../../analysis/playback/steps.ts';

export const SPEEDS = [0.5, 1, 1.5, 2, 4];

/** Where a presentation stands, and whether it moves on by itself. */
export class Player {
  #position = $state.raw({ index: 0, stepped: false });
  #playing = $state(false);
  #speed = $state(1);
  readonly slide: Slide = $derived.by(() => this.deck.at(this.index));

  constructor(readonly deck: Deck) {}

  get index(): number {
    return this.#position.index;
  }

  /** True after one step forward. Only then does anything travel, so that scrubbing stays calm. */
  get stepped(): boolean {
    return this.#position.stepped;
  }

  get playing(): boolean {
    return this.#playing;
  }

  get speed(): number {
    return this.#speed;
  }

  get isAtEnd(): boolean {
    return this.index === this.deck.length - 1;
  }

  /** Taking over by hand pauses. */
  go(index: number): void {
    this.#playing = false;
    this.#move(index);
  }

  toggle(): void {
    if (this.isAtEnd) this.#move(0);
    this.#playing = !this.#playing && !this.isAtEnd;
  }

  advance(): void {
    this.#move(this.index + 1);
    if (this.isAtEnd) this.#playing = false;
  }

  changeSpeed(by: 1 | -1): void {
    this.#speed = SPEEDS[SPEEDS.indexOf(this.#speed) + by] ?? this.#speed;
  }

  cycleSpeed(): void {
    this.#speed = SPEEDS[SPEEDS.indexOf(this.#speed) + 1] ?? SPEEDS[0]!;
  }

  #move(to: number): void {
    const index = Math.max(0, Math.min(this.deck.length - 1, to));
    if (index !== this.index) this.#position = { index, stepped: index === this.index + 1 };
  }
}
