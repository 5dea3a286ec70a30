import type { Model, ModelSetup } from '../agent/model.ts';
import type { BilledCall } from '../analysis/ledger.ts';
import type { ThreadView } from '../analysis/thread-view.ts';
import type { Drift } from '../evals/drift.ts';
import type { Snapshot } from '../runtime/snapshot.ts';
import { lessonModel, type Scene } from './script.ts';

/** What a step asks for. The learner can do it by hand, or have it done. */
export type Action =
  /** `again` makes the new thread another attempt at the open one, so that the two can be compared. */
  | { kind: 'send'; message: string; thread: 'same' | 'new' | 'again' }
  /** Each file's whole new text, or `null` to delete it. */
  | { kind: 'change'; label: string; files: Record<string, string | null> }
  | { kind: 'inspect'; label: string; call: (view: ThreadView) => number; search?: string }
  | { kind: 'open'; path: string }
  | { kind: 'refresh' }
  /** Runs the task list. A lesson with such a step runs it as it opens too, to have something to compare with. */
  | { kind: 'test' };

/** What has really happened in a lesson, and what the learner is looking at. */
export interface Evidence {
  /** Every thread so far that is not in the middle of a turn, oldest first. */
  threads: readonly ThreadView[];
  snapshot: Snapshot;
  call?: BilledCall;
  search: string;
  openFile?: string;
  drift?: Drift;
}

export interface StepPlan {
  action: Action;
  /** What the evidence shows, in Markdown, once the step is done. */
  check(evidence: Evidence): string | undefined;
}

/** The part of a lesson that runs. Its words are in the `lesson.md` beside it. */
export interface LessonPlan {
  files: Record<string, string>;
  scenes: Scene[];
  /** A message that has already been answered when the lesson opens. */
  opening?: string;
  steps: StepPlan[];
}

export interface Lesson extends LessonPlan {
  slug: string;
  number: number;
  title: string;
  summary: string;
  intro: string;
  steps: (StepPlan & { text: string })[];
  takeaway: string;
  /** The same in deepagents: a few words, then the code. */
  port: { text: string; code: string };
}

/** A `lesson.md` is a title, a summary and an introduction, then three sections in a fixed order. */
export function parseLesson(folder: string, markdown: string, plan: LessonPlan): Lesson {
  const [top = '', steps = '', takeaway = '', port = ''] = markdown
    .replaceAll('\r\n', '\n')
    .split(/^## .*$/m);
  const [title = '', summary = '', ...intro] = top.trim().split('\n\n');
  const texts = steps.split(/^\d\. /m).slice(1);
  if (texts.length !== plan.steps.length)
    throw new Error(`The steps of ${folder} differ from its lesson.md.`);
  const [text = '', code = ''] = port.split(/^```\w*$/m).map((part) => part.trim());
  return {
    ...plan,
    slug: folder.replace(/^\d+-/, ''),
    number: parseInt(folder),
    title: title.replace('# ', ''),
    summary,
    intro: intro.join('\n\n'),
    steps: plan.steps.map((step, index) => ({ ...step, text: texts[index]!.trim() })),
    takeaway: takeaway.trim(),
    port: { text, code },
  };
}

/** Answers from the lesson's script, which knows its files both before and after the steps change them. */
export function scriptOf({ files, steps, scenes }: LessonPlan, setup: ModelSetup): Model {
  const versions = [
    files,
    ...steps.flatMap(({ action }) => (action.kind === 'change' ? [action.files] : [])),
  ];
  const texts = versions.flatMap((version) =>
    Object.entries(version).map(([path, text]) => [path, text ?? ''] as const),
  );
  return lessonModel(setup, scenes, texts);
}
