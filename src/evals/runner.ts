import { MemoryFiles } from '../agent/memory-files.ts';
import type { Model } from '../agent/model.ts';
import { findBlocker } from '../runtime/blocker.ts';
import { SnapshotReader, type Snapshot } from '../runtime/snapshot.ts';
import { messageOf } from '../skills/text.ts';
import type { Workspace } from '../workspace/store.ts';
import { NOTHING_SPENT } from './budget.ts';
import { Dispatcher, type DispatchOptions } from './dispatcher.ts';
import { tallyOf } from './results.ts';
import { listRuns, resultsOf, RunWriter, type Run } from './run-store.ts';
import { loadSuite } from './suite.ts';
import { TestBed, type BedOptions, type Trial } from './test-bed.ts';
import { DEFAULT_SAMPLING, playTrial, trialsOf, type Sampling } from './trial.ts';

type Place = Pick<Workspace, 'files' | 'records'>;

export interface RunOptions extends Omit<DispatchOptions, 'onChange'>, BedOptions {
  /** Called at the start and whenever anything moves. The run is the same object each time. */
  onChange?: (run: Run, isBackingOff: boolean) => void;
}

export interface NewRunOptions extends RunOptions {
  /** The name of one skill. Without it, everything runs. */
  scope?: string;
  sampling?: Sampling;
  /** Saves parsing the library again. */
  snapshot?: Snapshot;
}

export const allTrials = ({ tests, info }: Run): Trial[] =>
  tests.flatMap((test, index) => trialsOf(test, index, info));

/** The trials that have not run, or that ended in an error. */
export const openTrials = (run: Run): Trial[] =>
  allTrials(run).filter(({ key }) => !run.outcomes.has(key) || run.outcomes.get(key)!.error);

function assertNotHuman({ source }: Model): void {
  if (source === 'human') throw new Error('Tests need a model that answers by itself.');
}

/** Runs a workspace's tests on its files as they are now, and stores the results in it. */
export async function runTests(place: Place, options: NewRunOptions): Promise<Run> {
  const { model, scope, sampling = DEFAULT_SAMPLING } = options;
  assertNotHuman(model);
  const snapshot = options.snapshot ?? (await new SnapshotReader(place.files).read());
  const blocker = findBlocker(snapshot);
  if (blocker) throw new Error(blocker.message);
  const [{ tests, problems }, [last]] = await Promise.all([
    loadSuite(place.files, snapshot, scope),
    listRuns(place.records),
  ]);
  const info = {
    ...sampling,
    id: crypto.randomUUID(),
    number: (last?.number ?? 0) + 1,
    started: Date.now(),
    scope,
    model: model.setup.id,
    source: model.source,
    spending: NOTHING_SPENT,
  };
  const run = { info, tests, problems, files: [...snapshot.entries.values()], outcomes: new Map() };
  return playOpenTrials(place, run, snapshot, options);
}

/** Goes on with a run, on the versions of the files that it began with. The cap covers the whole run. */
export async function resumeRun(place: Place, run: Run, options: RunOptions): Promise<Run> {
  const { setup, source } = options.model;
  if (setup.id !== run.info.model || source !== run.info.source)
    throw new Error(`This run must go on with ${run.info.model}, as it began. Check its key in Settings.`);
  const files = new MemoryFiles(place.files, new Map(run.files.map((entry) => [entry.path, entry])));
  return playOpenTrials(place, run, await new SnapshotReader(files).read(), options);
}

async function playOpenTrials(place: Place, run: Run, snapshot: Snapshot, options: RunOptions): Promise<Run> {
  const onChange = (): void => {
    run.info = { ...run.info, spending: dispatcher.spending };
    writer.saveInfo();
    options.onChange?.(run, dispatcher.isBackingOff);
  };
  const dispatcher = new Dispatcher({ ...options, onChange }, run.info.spending);
  let saveError: Error | undefined;
  const writer = new RunWriter(place.records, run, (error) => {
    saveError = new Error(`The test results could not be saved. ${messageOf(error)}`);
    dispatcher.halt(saveError);
  });
  const bed = new TestBed(place.files, snapshot, dispatcher.model, options);
  const trials = openTrials(run);
  for (const { key } of trials) run.outcomes.delete(key);

  run.info = { ...run.info, tally: undefined, halted: undefined };
  writer.savePlan();
  onChange();
  await writer.idle;
  await dispatcher.each(trials, async (trial) => {
    const played = await playTrial(trial, bed, dispatcher, run.info);
    if (!played) return;
    run.outcomes.set(trial.key, played.outcome);
    writer.saveTrial(played);
    onChange();
  });

  const tally = tallyOf(resultsOf(run));
  run.info = { ...run.info, tally, halted: tally.pending > 0 ? dispatcher.halted : undefined };
  saveError = undefined;
  onChange();
  await writer.idle;
  if (saveError) throw saveError as Error;
  return run;
}
