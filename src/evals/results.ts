import type { Test } from './suite.ts';
import { trialsOf, type Outcome, type Sampling } from './trial.ts';

/** `ungraded` is for an eval that ran with no model to grade it, or nothing to grade it against. */
export type Status = 'failed' | 'error' | 'passed' | 'ungraded' | 'pending';
export type Tally = Record<Status, number>;

export interface Result<Of extends Test = Test> {
  test: Of;
  status: Status;
  /** One for each trial, in order; missing while it has not run. */
  outcomes: (Outcome | undefined)[];
}

export interface Rate {
  triggered: number;
  /** The sample size: trials that ended without an error. */
  answered: number;
  errors: number;
}

export function rateOf({ outcomes }: Pick<Result, 'outcomes'>, skill: string): Rate {
  const ended = outcomes.filter((outcome) => outcome !== undefined);
  const answered = ended.filter(({ error }) => !error);
  return {
    triggered: answered.filter(({ skills }) => skills.includes(skill)).length,
    answered: answered.length,
    errors: ended.length - answered.length,
  };
}

function statusOf(test: Test, outcomes: Result['outcomes']): Status {
  if (outcomes.includes(undefined)) return 'pending';
  if (test.kind === 'query') {
    const { triggered, answered, errors } = rateOf({ outcomes }, test.skill);
    // Exactly one half is on neither side. If errors left it there, they are to blame.
    if (triggered * 2 === answered) return errors > 0 ? 'error' : 'failed';
    return triggered * 2 > answered === test.shouldTrigger ? 'passed' : 'failed';
  }
  // An eval is judged with its skill. The trial without it is there for comparison.
  const { error, checks } = outcomes[0]!;
  if (error) return 'error';
  if (!checks?.length) return 'ungraded';
  return checks.every(({ passed }) => passed) ? 'passed' : 'failed';
}

export function judge(
  tests: readonly Test[],
  byKey: ReadonlyMap<string, Outcome>,
  sampling: Sampling,
): Result[] {
  return tests.map((test, index) => {
    const outcomes = trialsOf(test, index, sampling).map(({ key }) => byKey.get(key));
    return { test, outcomes, status: statusOf(test, outcomes) };
  });
}

export const resultsOfKind = <Kind extends Test['kind']>(
  results: readonly Result[],
  kind: Kind,
): Result<Extract<Test, { kind: Kind }>>[] => results.filter(({ test }) => test.kind === kind) as never;

export function tallyOf(results: readonly Result[]): Tally {
  const tally = { failed: 0, error: 0, passed: 0, ungraded: 0, pending: 0 };
  for (const { status } of results) tally[status]++;
  return tally;
}

/** How many tests have, or will have, a verdict. */
export const gradedIn = ({ passed, failed, error, pending }: Tally): number =>
  passed + failed + error + pending;

export const formatTally = (tally: Tally): string => `${tally.passed} of ${gradedIn(tally)} passed`;

export const STATUS_LABELS: Record<Status, string> = {
  failed: 'Failed',
  error: 'Error',
  passed: 'Passed',
  ungraded: 'Not graded',
  pending: 'Not run',
};

/** What went wrong, a sentence or two for each thing. */
export function faultsOf({ test, status, outcomes }: Result): string[] {
  if (status === 'error') return [outcomes.find((outcome) => outcome?.error)!.error!];
  if (status !== 'failed') return [];
  if (test.kind !== 'query') {
    const failed = outcomes[0]!.checks!.filter(({ passed }) => !passed);
    return failed.map(({ label, detail }) => `${label}: ${detail}`);
  }
  const { triggered, answered } = rateOf({ outcomes }, test.skill);
  const wanted = test.shouldTrigger ? 'Should' : 'Should not';
  return [`${wanted} trigger ${test.skill}: it did in ${triggered} of ${answered}.`];
}
