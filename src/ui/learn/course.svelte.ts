import type { Lesson } from '../../lessons/lesson.ts';
import { isScratch } from '../../lessons/scratch-id.ts';
import { app } from '../state/app.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { LessonRun } from './lesson-run.svelte.ts';

/** Opens and leaves lessons one at a time, so that quick presses of Back and Forward end where the address says. */
class Course {
  #run = $state.raw<LessonRun>();
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = $state(0);

  get run(): LessonRun | undefined {
    return this.#run;
  }

  get isChanging(): boolean {
    return this.#waiting > 0;
  }

  /** Starts the lesson afresh. */
  open(lesson: Lesson): Promise<void> {
    return this.#inOrder(async () => void (this.#run = await LessonRun.open(lesson)));
  }

  async solve(lesson: Lesson): Promise<void> {
    await this.open(lesson);
    if (this.#run?.lesson === lesson) await this.#run.solve();
  }

  leave(): Promise<void> {
    return this.#inOrder(async () => {
      this.#run = undefined;
      if (isScratch(app.workspace)) await app.openLastWorkspace();
    });
  }

  async #inOrder(change: () => Promise<void>): Promise<void> {
    this.#waiting++;
    await (this.#queue = this.#queue.then(change).catch(toasts.fail));
    this.#waiting--;
  }
}

export const course = new Course();
