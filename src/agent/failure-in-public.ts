import type { Failure, FailureKind } from './model.ts';

const CAUSES: Record<FailureKind, string> = {
  key: 'The API did not accept the key.',
  cors: 'The API does not take requests from a browser.',
  network: 'The API could not be reached.',
  'rate-limit': 'The rate limit was reached.',
  overloaded: 'The API was overloaded or failing.',
  cut: 'The reply was cut off.',
  context: 'The thread did not fit the model’s context.',
  request: 'The request was refused.',
  stopped: 'Stopped before the model finished.',
};

/** For an audience or a shared file. A failure's own words can name the endpoint or the account. */
export const describeFailure = ({ kind }: Failure): string => CAUSES[kind];
