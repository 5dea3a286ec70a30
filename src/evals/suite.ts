import type { Files } from '../agent/files.ts';
import { leadingPins } from '../runtime/send.ts';
import type { Snapshot } from '../runtime/snapshot.ts';
import { folderOf, resolvePath } from '../skills/paths.ts';
import type { Parsed, Problem } from '../skills/problem.ts';
import type { Skill } from '../skills/skill.ts';
import { decodeText } from '../skills/text.ts';
import { pacer } from '../agent/pace.ts';
import {
  EVALS_FILE,
  parseEvals,
  parseQueries,
  parseTasks,
  QUERIES_FILE,
  TASKS_FILE,
  type Expectations,
  type Query,
} from './test-files.ts';

interface Named {
  /** The same from run to run, for as long as the test asks the same thing. */
  id: string;
  title: string;
  messages: string[];
}

export interface QueryTest extends Named {
  kind: 'query';
  skill: string;
  shouldTrigger: boolean;
  byModel: boolean;
}

export interface TaskTest extends Named {
  kind: 'task';
  role?: string;
  files: string[];
  expect: Expectations;
}

export interface EvalTest extends Named {
  kind: 'eval';
  skill: string;
  files: string[];
  /** What a model grades the answer against. */
  statements: string[];
}

export type Test = QueryTest | TaskTest | EvalTest;

export interface Suite {
  /** The name of the one skill that it covers, if it does not cover everything. */
  scope?: string;
  tests: Test[];
  /** Test files that could not be read, and whose tests are therefore missing. */
  problems: (Problem & { path: string })[];
}

export const ofKind = <Kind extends Test['kind']>(
  tests: readonly Test[],
  kind: Kind,
): Extract<Test, { kind: Kind }>[] => tests.filter((test) => test.kind === kind) as never;

const pathIndexes = new WeakMap<Files['entries'], Map<string, string>>();

/** The path of a test file as it is spelt in the workspace, or else as it should be. */
export function findTestFile(entries: Files['entries'], path: string): string {
  if (entries.has(path)) return path;
  if (!pathIndexes.has(entries)) {
    const paths = [...entries.keys()].filter((other) => /\.(json|yaml)$/i.test(other));
    pathIndexes.set(entries, new Map(paths.map((other) => [other.toLowerCase(), other])));
  }
  return pathIndexes.get(entries)!.get(path.toLowerCase()) ?? path;
}

export const queryTest = (skill: string, { query, should_trigger, written_by }: Query): QueryTest => ({
  kind: 'query',
  id: JSON.stringify(['query', skill, query, should_trigger]),
  title: query,
  messages: [query],
  skill,
  shouldTrigger: should_trigger,
  byModel: written_by === 'model',
});

const withFiles = (message: string, files: string[]): string =>
  files.length > 0 ? `${message}\n\nInput files:\n${files.map((path) => `- ${path}`).join('\n')}` : message;

function readTasks(source: string, scope?: string): Parsed<Test[]> {
  const { value, problems } = parseTasks(source);
  const tasks = value?.data.tasks
    .filter(
      ({ messages, expect }) =>
        !scope || [...expect.skills, ...expect.not_skills, ...messages.flatMap(leadingPins)].includes(scope),
    )
    .map(({ name, files, ...task }): Test => ({
      ...task,
      kind: 'task',
      id: JSON.stringify(['task', name]),
      title: name,
      files: files.map((path) => resolvePath(path)),
    }));
  return { value: tasks, problems };
}

function readQueries(source: string, { name }: Skill): Parsed<Test[]> {
  const { value, problems } = parseQueries(source);
  return { value: value?.data.map((query) => queryTest(name, query)), problems };
}

function readEvals(source: string, skill: Skill): Parsed<Test[]> {
  const { value, problems } = parseEvals(source);
  const evals = value?.data.evals.map((entry): Test => {
    const files = entry.files.map((path) => resolvePath(path, folderOf(skill.path)));
    const listed = [...entry.expectations, ...entry.assertions].map(({ text }) => text);
    return {
      kind: 'eval',
      id: JSON.stringify(['eval', skill.name, entry.id, entry.prompt]),
      title: entry.prompt,
      messages: [withFiles(entry.prompt, files)],
      skill: skill.name,
      files,
      statements: listed.length > 0 ? listed : [entry.expected_output].filter(Boolean),
    };
  });
  return { value: evals, problems };
}

/** The tests of one skill, with the tasks that name it; or, without `scope`, all of them. */
export async function loadSuite(files: Files, { entries, scan }: Snapshot, scope?: string): Promise<Suite> {
  const skills = scan.skills.filter(({ name }) => !scope || name === scope);
  const readers: [path: string, read: (source: string) => Parsed<Test[]>][] = [
    [TASKS_FILE, (source) => readTasks(source, scope)],
    ...skills.flatMap((skill): typeof readers => [
      [folderOf(skill.path) + QUERIES_FILE, (source) => readQueries(source, skill)],
      [folderOf(skill.path) + EVALS_FILE, (source) => readEvals(source, skill)],
    ]),
  ];
  const found = readers.flatMap(([path, read]) => {
    const entry = entries.get(findTestFile(entries, path));
    return entry ? [{ ...entry, read }] : [];
  });
  const contents = await files.readVersions(found.map(({ version }) => version));

  const pace = pacer();
  const tests = new Map<string, Test>();
  const problems: Suite['problems'] = [];
  for (const [index, { path, read }] of found.entries()) {
    await pace();
    const parsed = read(decodeText(contents[index]!));
    for (const test of parsed.value ?? []) tests.set(test.id, test);
    problems.push(...parsed.problems.slice(0, 3).map((problem) => ({ ...problem, path })));
  }
  return { scope, tests: [...tests.values()], problems };
}
