import { messageOf } from '../../skills/text.ts';

export interface Toast {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => unknown };
}

const SHOWN_MS = 8000;
const MOST_SHOWN = 3;

class Toasts {
  #shown = $state.raw<Toast[]>([]);

  get shown(): readonly Toast[] {
    return this.#shown;
  }

  show(text: string, action?: Toast['action']): void {
    const toast = { text, action };
    this.#add(toast);
    setTimeout(() => this.dismiss(toast), SHOWN_MS);
  }

  /** An error stays until it is dismissed. */
  readonly fail = (error: unknown): void => this.#add({ text: messageOf(error), isError: true });

  dismiss(toast: Toast): void {
    this.#shown = this.#shown.filter((other) => other !== toast);
  }

  #add(toast: Toast): void {
    this.#shown = [...this.#shown.filter(({ text }) => text !== toast.text), toast].slice(-MOST_SHOWN);
  }
}

export const toasts = new Toasts();
