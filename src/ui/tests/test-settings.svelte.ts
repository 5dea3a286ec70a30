import type { Model } from '../../agent/model.ts';
import { DEFAULT_CAP, DEFAULT_CONCURRENCY, type DispatchOptions } from '../../evals/dispatcher.ts';
import { DEFAULT_SAMPLING, type Sampling } from '../../evals/trial.ts';
import { connectModel } from '../../models/connect.ts';
import { preferences } from '../state/preferences.svelte.ts';
import { recall, remember } from '../state/remembered.ts';

const DEFAULTS = { ...DEFAULT_SAMPLING, ...DEFAULT_CAP, concurrency: DEFAULT_CONCURRENCY };
export type Limits = typeof DEFAULTS;

/** The model that tests run on. Any stand-in gives way to the offline model, as it may be a person. */
export interface Tester {
  model: string;
  isLive: boolean;
}

/** How this browser runs tests. */
class TestSettings {
  #limits = $state.raw<Limits>({ ...DEFAULTS, ...recall<Limits>('test-limits') });

  get limits(): Limits {
    return this.#limits;
  }

  get sampling(): Sampling {
    return { repeats: this.#limits.repeats, queryCalls: this.#limits.queryCalls };
  }

  set(key: keyof Limits, value: number): void {
    remember('test-limits', (this.#limits = { ...this.#limits, [key]: value }));
  }

  async dispatchOptions(tester: Tester, signal: AbortSignal): Promise<Omit<DispatchOptions, 'onChange'>> {
    const { facts, endpoints } = preferences;
    const { dollars, calls, concurrency } = this.#limits;
    const model: Model = await connectModel(facts(tester.model), tester.isLive ? endpoints : {});
    return { model, facts, cap: { dollars, calls }, concurrency, signal };
  }
}

export const testSettings = new TestSettings();
