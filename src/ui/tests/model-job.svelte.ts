import type { Spending } from '../../evals/budget.ts';
import { Dispatcher } from '../../evals/dispatcher.ts';
import { messageOf } from '../../skills/text.ts';
import { testSettings, type Tester } from './test-settings.svelte.ts';

/** Work with a live model that belongs to one component, and stops when that goes. */
export class ModelJob<Value> {
  #state = $state.raw<{ value?: Value; error?: string; running?: AbortController }>({});
  spending = $state.raw<Spending>();

  constructor(private readonly tester: Tester) {
    $effect(() => () => this.stop());
  }

  get value(): Value | undefined {
    return this.#state.value;
  }

  get error(): string | undefined {
    return this.#state.error;
  }

  get running(): boolean {
    return this.#state.running !== undefined;
  }

  async run(work: (dispatcher: Dispatcher) => Promise<Value>): Promise<void> {
    if (this.running) return;
    const running = new AbortController();
    this.#state = { running };
    let dispatcher: Dispatcher | undefined;
    const onChange = (): void => void (this.spending = dispatcher?.spending);
    try {
      const options = await testSettings.dispatchOptions(this.tester, running.signal);
      dispatcher = new Dispatcher({ ...options, onChange });
      this.#state = { value: await work(dispatcher) };
    } catch (error) {
      this.#state = { error: dispatcher?.halted ?? messageOf(error) };
    }
    onChange();
  }

  stop(): void {
    this.#state.running?.abort();
  }
}
