import type { Reply } from '../agent/model.ts';

export type Ending = Pick<Reply, 'stop' | 'note'>;

export const AT_LENGTH_LIMIT: Ending = {
  stop: 'cut-short',
  note: 'The reply reached its length limit, so no tool in it was run.',
};

export const endedEarly = (reason: string): Ending => ({
  stop: 'cut-short',
  note: `The reply ended early (${reason}), so no tool in it was run.`,
});

export const declined = (why?: string | null): Ending => ({
  stop: 'refused',
  note: `The model declined to answer. ${why ?? ''}`.trim(),
});
