import { baselineFor, findDrift, type Drift } from '../evals/drift.ts';
import { listRuns, loadRun } from '../evals/run-store.ts';
import { runTests } from '../evals/runner.ts';
import { DEFAULT_FACTS, setupOf } from '../models/facts.ts';
import { offlineModel } from '../models/offline/model.ts';
import type { Workspace } from '../workspace/store.ts';

/** Runs the task list on the offline model, in the wire format of `model`, and stores the results. */
export async function runTasks(workspace: Workspace, model: string): Promise<void> {
  await runTests(workspace, { model: offlineModel(setupOf(DEFAULT_FACTS(model))) });
}

/** What the latest finished run of the tests found beside the one before it. */
export async function latestDrift({ files, records }: Workspace): Promise<Drift | undefined> {
  const runs = await listRuns(records);
  const [latest] = runs;
  const baseline = latest?.tally && baselineFor(latest, runs);
  if (!latest || !baseline) return undefined;
  return findDrift(files, await loadRun(records, baseline.id), await loadRun(records, latest.id));
}
