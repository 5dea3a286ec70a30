import type { ThreadEvent } from '../agent/events.ts';
import type { FileEntry } from '../agent/files.ts';
import type { ReplySource } from '../agent/model.ts';
import { Thread } from '../agent/thread.ts';
import type { RecordStore } from '../workspace/store.ts';
import type { Spending } from './budget.ts';
import { judge, type Result, type Tally } from './results.ts';
import type { Suite } from './suite.ts';
import type { Outcome, Played, Sampling } from './trial.ts';

/** Raise this, with a migration, whenever stored runs would otherwise be misread. */
export const RUN_FORMAT = 1;

/** What lists show of a run. It is small, as it is stored again whenever the run moves on. */
export interface RunInfo extends Sampling {
  id: string;
  /** Counted from 1 in each workspace. */
  number: number;
  started: number;
  scope?: string;
  model: string;
  source: ReplySource;
  spending: Spending;
  /** As of the last time that the run ended or was stopped. */
  tally?: Tally;
  /** Why it ended early, if it did. */
  halted?: string;
}

export interface Run extends Pick<Suite, 'tests' | 'problems'> {
  info: RunInfo;
  /** Every file of the workspace, at the version that the run saw. */
  files: FileEntry[];
  outcomes: Map<string, Outcome>;
}

type Plan = Pick<Run, 'tests' | 'problems' | 'files'>;

export const resultsOf = ({ tests, outcomes, info }: Run): Result[] => judge(tests, outcomes, info);

const INFOS = 'tests/info/';
const dataKey = (id: string, part = ''): string => `tests/data/${id}/${part}`;

function unwrap<Value>(record: unknown): Value {
  if (!record) throw new Error('That test run is no longer stored.');
  const { format, value } = record as { format: number; value: Value };
  if (format > RUN_FORMAT)
    throw new Error('These test results were saved by a newer Skillscope. Reload the page to update.');
  return value;
}

/** Newest first. */
export async function listRuns(records: RecordStore): Promise<RunInfo[]> {
  return (await records.list(INFOS)).map(unwrap<RunInfo>).sort((a, b) => b.number - a.number);
}

export async function loadRun(records: RecordStore, id: string): Promise<Run> {
  const [info, plan, outcomes] = await Promise.all([
    records.get(INFOS + id).then(unwrap<RunInfo>),
    records.get(dataKey(id, 'plan')).then(unwrap<Plan>),
    records.list(dataKey(id, 'outcome/')).then((all) => all.map(unwrap<Outcome>)),
  ]);
  return { ...plan, info, outcomes: new Map(outcomes.map((outcome) => [outcome.key, outcome])) };
}

/** Nothing, for a trial that could not be set up. */
export async function loadThread(records: RecordStore, id: string, key: string): Promise<Thread | undefined> {
  const record = await records.get(dataKey(id, `thread/${key}`));
  if (!record) return undefined;
  const { opening, events } = unwrap<{ opening: string; events: ThreadEvent[] }>(record);
  const first = unwrap<ThreadEvent[]>(await records.get(dataKey(id, `opening/${opening}`)));
  return new Thread([...first, ...events]);
}

export async function deleteRun(records: RecordStore, id: string): Promise<void> {
  await records.delete(INFOS + id);
  await records.delete(dataKey(id));
}

/** Stores a run as it goes, without holding it up. What arrives during one write makes up the next. */
export class RunWriter {
  readonly #pending = new Map<string, unknown>();
  readonly #openings = new Set<string>();
  #writing: Promise<void> = Promise.resolve();

  constructor(
    private readonly records: RecordStore,
    private readonly run: Run,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Resolves once everything so far is stored, or has failed to be. */
  get idle(): Promise<void> {
    return this.#writing;
  }

  savePlan(): void {
    const { tests, problems, files, info } = this.run;
    this.#put(dataKey(info.id, 'plan'), { tests, problems, files } satisfies Plan);
    this.saveInfo();
  }

  saveInfo(): void {
    this.#put(INFOS + this.run.info.id, this.run.info);
  }

  saveTrial({ outcome, thread }: Played): void {
    const { id } = this.run.info;
    this.#put(dataKey(id, `outcome/${outcome.key}`), outcome);
    if (!thread) return;
    const { opening, events } = thread;
    this.#put(dataKey(id, `thread/${outcome.key}`), { opening: opening.id, events });
    if (!this.#openings.has(opening.id)) this.#put(dataKey(id, `opening/${opening.id}`), opening.events);
    this.#openings.add(opening.id);
  }

  #put(key: string, value: unknown): void {
    this.#pending.set(key, { format: RUN_FORMAT, value });
    this.#writing = this.#writing.then(() => this.#flush());
  }

  async #flush(): Promise<void> {
    const batch = [...this.#pending];
    this.#pending.clear();
    if (batch.length === 0) return;
    await this.records.put(batch).catch((error: unknown) => {
      // Later records lean on these, so they are stored together or not at all.
      for (const [key, value] of batch) if (!this.#pending.has(key)) this.#pending.set(key, value);
      this.onError(error);
    });
  }
}
