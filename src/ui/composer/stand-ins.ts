import type { StandIn } from '../state/choices.svelte.ts';

/** The entries of the model picker that are not models. */
export const STAND_INS: readonly StandIn[] = [
  {
    label: 'Offline model (not an LLM)',
    connect: async (setup) => (await import('../../models/offline/model.ts')).offlineModel(setup),
  },
];
