import { SAMPLE_FILES } from '../sample/sample.ts';

const contents = import.meta.glob<string>(['./files/**/*', './*/files/**/*'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The files under `files/` in a lesson's folder or, without one, those that all lessons share. */
export function filesIn(folder?: string): Record<string, string> {
  const prefix = folder ? `./${folder}/files` : './files';
  const entries = Object.entries(contents).filter(([path]) => path.startsWith(`${prefix}/`));
  return Object.fromEntries(entries.map(([path, text]) => [path.slice(prefix.length), text]));
}

const SKILLS = /^\/(tools|skills\/(call-transcripts|meeting-prep|parcelwing-docs))\/(?!evals\/)/;

/** Three of the sample's skills and its tools, so that every lesson starts from a library that is already familiar. */
export const LIBRARY: Record<string, string> = {
  ...Object.fromEntries(Object.entries(SAMPLE_FILES).filter(([path]) => SKILLS.test(path))),
  ...filesIn(),
};

export const skillPath = (name: string): string => `/skills/${name}/SKILL.md`;

/** One file with some of its text replaced, as a step's `files`. */
export function edited(
  files: Record<string, string>,
  path: string,
  ...edits: [from: string | RegExp, to: string][]
): Record<string, string> {
  return { [path]: edits.reduce((text, [from, to]) => text.replace(from, to), files[path]!) };
}
