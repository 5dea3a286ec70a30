import { baseName, folderOf } from '../skills/paths.ts';
import { parseLesson, type Lesson, type LessonPlan } from './lesson.ts';

const texts = import.meta.glob<string>('./course/*/lesson.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const plans = import.meta.glob<LessonPlan>('./course/*/lesson.ts', { import: 'plan', eager: true });

export const LESSONS: readonly Lesson[] = Object.entries(texts)
  .map(([path, text]) => parseLesson(baseName(folderOf(path)), text, plans[path.replace(/md$/, 'ts')]!))
  .sort((a, b) => a.number - b.number);
