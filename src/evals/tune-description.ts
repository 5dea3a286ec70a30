import * as v from 'valibot';
import type { Files } from '../agent/files.ts';
import type { Snapshot } from '../runtime/snapshot.ts';
import { MAX_DESCRIPTION } from '../skills/parse.ts';
import type { Skill } from '../skills/skill.ts';
import { askModel, type Question } from './ask-model.ts';
import type { Dispatcher } from './dispatcher.ts';
import { judge, rateOf, tallyOf, type Result, type Tally } from './results.ts';
import { briefOn } from './skill-brief.ts';
import type { QueryTest } from './suite.ts';
import { TestBed, type BedOptions } from './test-bed.ts';
import { playTrial, trialsOf, type Outcome, type Sampling } from './trial.ts';

export const TUNING_ROUNDS = 3;
/** Of each verdict, so that both parts hold both. */
export const LEAST_QUERIES = 2;

export interface Candidate {
  description: string;
  tuning: Tally;
  /** Only the current description and the chosen one are scored on the held-out queries. */
  heldOut?: Tally;
}

export interface Tuning {
  /** The current description comes first. */
  candidates: Candidate[];
  /** The proposal that did best on the tuning queries, if any did better than the current description. */
  chosen?: Candidate;
}

const PROPOSING: Question<{ description: string }> = {
  tool: 'submit_description',
  instructions:
    'An agent decides whether to read a skill from its description alone. You have the skill, its neighbours, ' +
    'and how each description so far fared on some queries. Write a better one: say what the skill does and ' +
    'when to use it, and set it apart from its neighbours. It will be scored on queries that you cannot see, ' +
    'so describe kinds of request and do not list these. Keep its language, stay true to the instructions, ' +
    'and use plain text of at most 600 characters, without angle brackets.',
  properties: { description: { type: 'string' } },
  shape: v.object({
    description: v.pipe(
      v.string(),
      v.transform((text) => text.toWellFormed().replace(/\s+/g, ' ').trim()),
      v.nonEmpty(),
      v.maxLength(MAX_DESCRIPTION),
    ),
  }),
};

export const canTune = (queries: readonly QueryTest[]): boolean =>
  [true, false].every(
    (verdict) => queries.filter(({ shouldTrigger }) => shouldTrigger === verdict).length >= LEAST_QUERIES,
  );

/** Two in five of each verdict are held out, by their place in the file, so that adding queries moves none. */
export function splitQueries(queries: readonly QueryTest[]): Record<'tuning' | 'heldOut', QueryTest[]> {
  const parts = { tuning: [] as QueryTest[], heldOut: [] as QueryTest[] };
  const seen = [0, 0];
  for (const query of queries) {
    const place = seen[Number(query.shouldTrigger)]!++ % 5;
    parts[place % 2 === 1 ? 'heldOut' : 'tuning'].push(query);
  }
  return parts;
}

export interface TuningJob extends BedOptions {
  files: Files;
  snapshot: Snapshot;
  skill: Skill;
  queries: readonly QueryTest[];
  sampling: Sampling;
  onStep?: (step: string) => void;
}

async function tryDescription(
  job: TuningJob,
  dispatcher: Dispatcher,
  description: string,
  queries: QueryTest[],
): Promise<Result[]> {
  const { files, snapshot, skill, sampling } = job;
  const skills = snapshot.scan.skills.map((other) =>
    other.name === skill.name ? { ...other, description } : other,
  );
  const bed = new TestBed(files, { ...snapshot, scan: { ...snapshot.scan, skills } }, dispatcher.model, job);
  const outcomes = new Map<string, Outcome>();
  const trials = queries.flatMap((query, index) => trialsOf(query, index, sampling));
  await dispatcher.each(trials, async (trial) => {
    const played = await playTrial(trial, bed, dispatcher, sampling);
    if (played) outcomes.set(trial.key, played.outcome);
  });
  if (dispatcher.halted) throw new Error(dispatcher.halted);
  const results = judge(queries, outcomes, sampling);
  // A score with holes in it would make any proposal look better or worse than it is.
  const broken = results.find(({ status }) => status === 'error');
  if (broken) throw new Error(broken.outcomes.find((outcome) => outcome?.error)!.error);
  return results;
}

/** The held-out queries are never shown to the model that writes, and play no part in the choice. */
export async function tuneDescription(job: TuningJob, dispatcher: Dispatcher): Promise<Tuning> {
  const { skill, onStep } = job;
  const { tuning, heldOut } = splitQueries(job.queries);
  const brief = await briefOn(job.files, job.snapshot.scan, skill);
  const candidates: Candidate[] = [];
  const attempts: object[] = [];

  for (let round = 0; round <= TUNING_ROUNDS && candidates.at(-1)?.tuning.failed !== 0; round++) {
    onStep?.(round === 0 ? 'Scoring the current description' : `Trying proposal ${round}`);
    const { description } =
      round === 0 ? skill : await askModel(dispatcher, PROPOSING, { ...brief, attempts });
    const results = await tryDescription(job, dispatcher, description, tuning);
    candidates.push({ description, tuning: tallyOf(results) });
    attempts.push({
      description,
      queries: results.map((result, index) => ({
        query: result.test.title,
        should_trigger: tuning[index]!.shouldTrigger,
        ...rateOf(result, skill.name),
      })),
    });
  }

  const current = candidates[0]!;
  const best = candidates.reduce((a, b) => (b.tuning.passed > a.tuning.passed ? b : a));
  onStep?.('Scoring on the held-out queries');
  for (const candidate of new Set([current, best]))
    candidate.heldOut = tallyOf(await tryDescription(job, dispatcher, candidate.description, heldOut));
  return { candidates, chosen: best === current ? undefined : best };
}
