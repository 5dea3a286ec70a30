import type { Permission } from '../../agent/tool.ts';
import { formatTally } from '../../evals/results.ts';
import { deleteRun, listRuns, loadRun, type Run, type RunInfo } from '../../evals/run-store.ts';
import { resumeRun, runTests, type RunOptions } from '../../evals/runner.ts';
import type { RecordStore } from '../../workspace/store.ts';
import { saveEdits } from '../editor/pending-edits.ts';
import { app } from '../state/app.svelte.ts';
import { mcp } from '../state/mcp.svelte.ts';
import { preferences } from '../state/preferences.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import type { WorkspaceState } from '../state/workspace.svelte.ts';
import { testSettings, type Tester } from './test-settings.svelte.ts';

const REDRAW_MS = 250;

export interface Launch {
  tester: Tester;
  allow: Permission['kind'][];
}

/** A workspace's test runs. One that is under way goes on while the Tests view is closed. */
export class TestsState {
  #runs = $state.raw<readonly RunInfo[]>([]);
  #shown = $state.raw<Run>();
  #job = $state.raw<AbortController>();
  #isBackingOff = $state(false);
  readonly #records: RecordStore;

  constructor(private readonly workspace: WorkspaceState) {
    this.#records = workspace.stored.records;
  }

  /** Newest first. */
  get runs(): readonly RunInfo[] {
    return this.#runs;
  }

  get shown(): Run | undefined {
    return this.#shown;
  }

  get running(): boolean {
    return this.#job !== undefined;
  }

  get isBackingOff(): boolean {
    return this.#isBackingOff;
  }

  /** Shows the run with `id`, or else the latest. */
  async show(id?: string): Promise<void> {
    this.#runs = await listRuns(this.#records);
    id ??= this.#runs[0]?.id;
    const run = id ? await loadRun(this.#records, id) : undefined;
    if (!this.running) this.#shown = run;
  }

  async remove(id: string): Promise<void> {
    await this.#alone(() => deleteRun(this.#records, id));
    await this.show();
  }

  start(launch: Launch, scope?: string): Promise<void> {
    return this.#run(launch, async (options) => {
      await saveEdits();
      const snapshot = await this.workspace.reader.read();
      return runTests(this.workspace.stored, {
        ...options,
        snapshot,
        scope,
        sampling: testSettings.sampling,
      });
    });
  }

  resume(launch: Launch, id: string): Promise<void> {
    return this.#run(launch, async (options) =>
      resumeRun(this.workspace.stored, await loadRun(this.#records, id), options),
    );
  }

  stop(): void {
    this.#job?.abort();
  }

  async #run({ tester, allow }: Launch, play: (options: RunOptions) => Promise<Run>): Promise<void> {
    if (this.#job) return;
    const job = (this.#job = new AbortController());
    this.#shown = undefined;
    const unwatch = $effect.root(() => {
      $effect(() => {
        if (app.workspace !== this.workspace) job.abort();
      });
    });

    // Drawing trails the run, so that it never holds up a request.
    let latest: { run: Run; isBackingOff: boolean } | undefined;
    const draw = (): void => {
      if (!latest || latest.run.info === this.#shown?.info) return;
      this.#shown = { ...latest.run, outcomes: new Map(latest.run.outcomes) };
      this.#isBackingOff = latest.isBackingOff;
    };
    const timer = setInterval(draw, REDRAW_MS);
    try {
      await mcp.settled(job.signal);
      const { info } = await this.#alone(async () =>
        play({
          ...(await testSettings.dispatchOptions(tester, job.signal)),
          allow,
          extraTools: preferences.extraTools,
          onChange: (run, isBackingOff) => (latest = { run, isBackingOff }),
        }),
      );
      if (app.dialog?.kind !== 'tests' && app.workspace === this.workspace) {
        const open = { label: 'Show results', run: () => (app.dialog = { kind: 'tests' }) };
        toasts.show(info.halted ?? `Tests: ${formatTally(info.tally!)}.`, open);
      }
    } catch (error) {
      if (app.workspace === this.workspace) toasts.fail(error);
    }
    clearInterval(timer);
    unwatch();
    draw();
    if (app.workspace === this.workspace) this.#runs = await listRuns(this.#records).catch(() => this.#runs);
    this.#job = undefined;
    if (!latest) await this.show();
  }

  /** Two tabs on one run would pay for each trial twice, and each would keep its own count against the cap. */
  async #alone<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!app.store.durable || !navigator.locks) return work();
    return navigator.locks.request(`skillscope-tests-${this.workspace.id}`, { ifAvailable: true }, (lock) => {
      if (!lock)
        throw new Error('This workspace’s tests are running in another tab. Wait, or stop them there.');
      return work();
    });
  }
}

const states = new WeakMap<WorkspaceState, TestsState>();

export function testsOf(workspace: WorkspaceState): TestsState {
  if (!states.has(workspace)) states.set(workspace, new TestsState(workspace));
  return states.get(workspace)!;
}
