import { untrack } from 'svelte';
import type { FileChange } from '../../agent/files.ts';
import { writesOf } from '../../agent/memory-files.ts';
import type { Model } from '../../agent/model.ts';
import type { Thread } from '../../agent/thread.ts';
import { viewOf } from '../../analysis/thread-view.ts';
import type { Drift } from '../../evals/drift.ts';
import { scriptOf, type Action, type Evidence, type Lesson } from '../../lessons/lesson.ts';
import { scratchId } from '../../lessons/scratch-id.ts';
import { openScratch } from '../../lessons/scratch.ts';
import { latestDrift, runTasks } from '../../lessons/task-runs.ts';
import { saveEdits } from '../editor/pending-edits.ts';
import { app } from '../state/app.svelte.ts';
import type { StandIn } from '../state/choices.svelte.ts';
import { remember } from '../state/remembered.ts';
import { rerun } from '../state/rerun.ts';
import { progress } from './progress.svelte.ts';

/** A script could answer at once, but then there would be nothing to watch. */
const PAUSE_MS = 450;

/** One go at a lesson, in the scratch workspace that was opened for it. */
export class LessonRun {
  readonly workspace = app.workspace;
  readonly session = app.session;
  readonly #selection = app.selection;
  readonly #threads = new Map<string, Thread>();
  /** What each step's check found. It stays found, even when the learner looks elsewhere. */
  #findings: readonly (string | undefined)[] = $state.raw([]);
  #drift = $state.raw<Drift>();
  #isBusy = $state(false);
  /** False while the lesson opens or solves itself, when nothing waits for the learner. */
  #isWatched = false;
  /** The last step that was done for the learner. */
  tried = $state<number>();

  readonly script: StandIn = {
    label: 'Lesson script',
    connect: (setup): Model => {
      const model = scriptOf(this.lesson, setup);
      const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      return {
        ...model,
        call: (...request) =>
          (this.#isWatched ? pause() : Promise.resolve()).then(() => model.call(...request)),
      };
    },
  };

  private constructor(readonly lesson: Lesson) {}

  static async open(lesson: Lesson): Promise<LessonRun> {
    const { slug, number, files, opening } = lesson;
    remember(`choices.${scratchId(slug)}`, undefined);
    const name = `Lesson ${number} (scratch)`;
    await app.show(await openScratch({ slug, name, files }, () => void run.#readDrift()));
    const run = new LessonRun(lesson);
    run.session.choices.standIn = run.script;
    if (opening) await run.session.send(opening);
    if (lesson.steps.some(({ action }) => action.kind === 'test')) await run.#runTasks();
    run.check();
    run.#isWatched = true;
    return run;
  }

  get findings(): readonly (string | undefined)[] {
    return this.#findings;
  }

  /** The index of the first step that is not done, or -1. */
  get current(): number {
    return this.lesson.steps.findIndex((_, index) => !this.#findings[index]);
  }

  get isBusy(): boolean {
    return this.#isBusy || this.session.running;
  }

  /** Reads reactive state, so that an effect runs it again whenever the evidence changes. */
  check(): void {
    const evidence = this.#gather();
    untrack(() => {
      const findings = this.lesson.steps.map((step, index) => this.#findings[index] ?? step.check(evidence));
      if (findings.some((finding, index) => finding !== this.#findings[index])) this.#findings = findings;
      if (this.current === -1) progress.add(this.lesson.slug);
    });
  }

  async doStep(index: number): Promise<void> {
    const { action } = this.lesson.steps[index]!;
    this.#isBusy = true;
    try {
      await this.#perform(action);
      this.check();
      if (action.kind !== 'test') this.tried = index;
    } finally {
      this.#isBusy = false;
    }
  }

  async solve(): Promise<void> {
    this.#isWatched = false;
    for (const index of this.lesson.steps.keys())
      if (app.workspace === this.workspace) await this.doStep(index);
    this.#isWatched = true;
  }

  #gather(): Evidence {
    const { thread, info, view } = this.session;
    const { call, search, file } = this.#selection;
    if (view.calls.length > 0) this.#threads.set(info.id, thread);
    const settled = [...this.#threads.values()].filter(({ inTurn }) => !inTurn);
    const threads = settled.map((each) => viewOf(each, view.facts));
    return {
      threads,
      snapshot: this.workspace.snapshot,
      call,
      search,
      openFile: file?.path,
      drift: this.#drift,
    };
  }

  async #perform(action: Action): Promise<void> {
    const { session, workspace } = this;
    const selection = this.#selection;
    switch (action.kind) {
      case 'send':
        this.#show('timeline');
        if (action.thread === 'again') return rerun(session, 0, [action.message]);
        if (action.thread === 'new') session.startThread();
        else await this.#returnToOpening();
        return void (await session.send(action.message));
      case 'refresh':
        this.#show('timeline');
        await this.#returnToOpening();
        return session.refresh();
      case 'change': {
        const changes = Object.entries(action.files).flatMap(([path, text]): FileChange[] =>
          text === null ? [{ kind: 'delete', path }] : writesOf({ [path]: text }),
        );
        await saveEdits();
        await workspace.files.commit(changes, 'user');
        return workspace.settle();
      }
      case 'inspect':
        this.#show('prompt');
        selection.search = action.search ?? '';
        return selection.selectCall(action.call(session.view));
      case 'open':
        return selection.openFile(action.path);
      case 'test':
        // With a skill open, the Tests view would cover only that skill.
        selection.closeFile();
        if (this.#isWatched) app.dialog = { kind: 'tests' };
        else await this.#runTasks();
    }
  }

  async #runTasks(): Promise<void> {
    await runTasks(this.workspace.stored, this.session.choices.model);
    await this.#readDrift();
  }

  async #readDrift(): Promise<void> {
    this.#drift = (await latestDrift(this.workspace.stored)) ?? this.#drift;
  }

  #show(pane: 'timeline' | 'prompt'): void {
    this.#selection.closeFile();
    this.#selection.pane = pane;
  }

  /** Steps that go on with the opening thread mean that thread, even if the learner has started others. */
  async #returnToOpening(): Promise<void> {
    const [first] = this.#threads.keys();
    const info = this.workspace.threads.find(({ id }) => id === first);
    if (this.lesson.opening && info && first !== this.session.info.id) await this.session.openThread(info);
  }
}
