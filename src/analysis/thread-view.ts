import type { ThreadEvent } from '../agent/events.ts';
import { layersOf } from '../agent/layers.ts';
import { EMPTY_STATE, type ThreadState } from '../agent/thread-state.ts';
import type { Call, Thread } from '../agent/thread.ts';
import { DEFAULT_FACTS, type FactsLookup } from '../models/facts.ts';
import { Ledger, type BilledCall } from './ledger.ts';

/** A thread at one moment, with its calls billed. It is a function of the events, and never changes. */
export interface ThreadView {
  events: readonly ThreadEvent[];
  /** The state after each event. */
  states: readonly ThreadState[];
  state: ThreadState;
  calls: readonly BilledCall[];
  facts: FactsLookup;
}

const ledgers = new WeakMap<Thread, Ledger>();

/** With `length`, the view of that many events, as playback needs. Work is not repeated as a thread grows. */
export function viewOf(thread: Thread, facts = DEFAULT_FACTS, length = thread.events.length): ThreadView {
  if (ledgers.get(thread)?.facts !== facts) ledgers.set(thread, new Ledger(facts));
  return {
    events: thread.events.slice(0, length),
    states: thread.states,
    state: thread.states[length - 1] ?? EMPTY_STATE,
    calls: ledgers
      .get(thread)!
      .bill(thread.calls)
      .filter(({ event }) => event < length),
    facts,
  };
}

/** The files with text in a call's prompt: skills that were read or given, resources, and offered tools. */
export function loadedPaths({ prompt, state }: Call): Set<string> {
  const paths = new Set(state.upFront?.keys());
  for (const layer of layersOf(prompt)) {
    if (layer.path && !(layer.slot === 'addition' && !state.disclosed.has(layer.title)))
      paths.add(layer.path);
  }
  return paths;
}

export const isScripted = ({ calls }: ThreadView): boolean =>
  calls.length > 0 && calls.every(({ source }) => source === 'scripted');
