import type { StandIn } from '../state/choices.svelte.ts';

export const BE_THE_MODEL: StandIn = {
  label: 'Be the model',
  connect: async (setup) => (await import('../be-the-model/human.svelte.ts')).humanModel(setup),
};

/** The entries of the model picker that are not models. */
export const STAND_INS: readonly StandIn[] = [
  {
    label: 'Offline model (not an LLM)',
    connect: async (setup) => (await import('../../models/offline/model.ts')).offlineModel(setup),
  },
  BE_THE_MODEL,
];
