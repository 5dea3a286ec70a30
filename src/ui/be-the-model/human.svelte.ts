import type { Prompt } from '../../agent/layers.ts';
import type { Model, ModelSetup } from '../../agent/model.ts';
import { replyFrom, type Step } from '../../models/scripted.ts';
import { app } from '../state/app.svelte.ts';

/** The call that a person is answering. Its prompt stays on show while their tool call runs. */
class Human {
  #call = $state.raw<{ prompt: Prompt; answer?: (step: Step) => void }>();

  get call(): { prompt: Prompt; answer?: (step: Step) => void } | undefined {
    return this.#call;
  }

  ask(prompt: Prompt, signal: AbortSignal): Promise<Step> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const stop = (): void => reject(new Error('Stopped.'));
      const answer = (step: Step): void => {
        signal.removeEventListener('abort', stop);
        this.#call = { prompt };
        resolve(step);
      };
      signal.addEventListener('abort', stop, { once: true });
      this.#call = { prompt, answer };
      app.dialog = { kind: 'be-the-model' };
    });
  }
}

export const human = new Human();

export const humanModel = (setup: ModelSetup): Model => ({
  setup,
  source: 'human',
  call: async (prompt, { signal }) => replyFrom(await human.ask(prompt, signal), prompt),
});
