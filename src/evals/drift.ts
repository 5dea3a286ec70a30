import type { Files, Revision } from '../agent/files.ts';
import { compareText } from '../skills/text.ts';
import type { Result, Status } from './results.ts';
import { resultsOf, type Run, type RunInfo } from './run-store.ts';

const MOST_COMPARED_BYTES = 5_000_000;

export interface Drift {
  earlier: RunInfo;
  newlyFailing: Result[];
  /** Passed before, and now ends in an error, which need not be the skill's doing. */
  newlyErring: Result[];
  newlyPassing: Result[];
  /** How many tests only the later run has. */
  added: number;
  /** How many tests are gone. It is zero when the later run covers less. */
  removed: number;
  files: Revision[];
  /** Set when the two runs did not have the same model. */
  modelChange?: string;
}

export const modelLabel = ({ model, source }: Pick<RunInfo, 'model' | 'source'>): string =>
  source === 'live' ? model : `the ${source} model`;

/** The latest finished run before this one that has tests in common with it. `runs` are newest first. */
export const baselineFor = ({ number, scope }: RunInfo, runs: readonly RunInfo[]): RunInfo | undefined => {
  const finished = runs.filter((run) => run.number < number && run.tally?.pending === 0);
  return finished.find((run) => !run.scope || run.scope === scope) ?? (scope ? undefined : finished[0]);
};

/** A file that was edited and put back has a new version, but has not changed. */
async function changedFiles(files: Files, earlier: Run, later: Run): Promise<Revision[]> {
  const gone = new Map(earlier.files.map((entry) => [entry.path, entry]));
  const changed: Revision[] = [];
  let compared = 0;
  for (const { path, version, size } of later.files) {
    const before = gone.get(path);
    gone.delete(path);
    if (before?.version === version) continue;
    if (before?.size === size && (compared += size + 10_000) < MOST_COMPARED_BYTES) {
      const [was, is] = await files.readVersions([before.version, version]);
      if (was!.every((byte, index) => byte === is![index])) continue;
    }
    changed.push({ path, before: before?.version, after: version });
  }
  const removed = [...gone.values()].map(({ path, version }) => ({ path, before: version }));
  return [...changed, ...removed].sort((a, b) => compareText(a.path, b.path));
}

export async function findDrift(files: Files, earlier: Run, later: Run): Promise<Drift> {
  const before = new Map(resultsOf(earlier).map(({ test, status }) => [test.id, status]));
  const results = resultsOf(later);
  const moved = (from: Status, to: Status): Result[] =>
    results.filter(({ test, status }) => status === to && before.get(test.id) === from);
  const shared = results.filter(({ test }) => before.has(test.id)).length;
  const [was, is] = [modelLabel(earlier.info), modelLabel(later.info)];
  const coversAsMuch = !later.info.scope || later.info.scope === earlier.info.scope;
  return {
    earlier: earlier.info,
    newlyFailing: moved('passed', 'failed'),
    newlyErring: moved('passed', 'error'),
    newlyPassing: moved('failed', 'passed'),
    added: results.length - shared,
    removed: coversAsMuch ? before.size - shared : 0,
    files: await changedFiles(files, earlier, later),
    modelChange: was === is ? undefined : `The model changed from ${was} to ${is}.`,
  };
}
