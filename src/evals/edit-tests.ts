import { isSeq, parseDocument } from 'yaml';
import { readText, type Files, type Revision } from '../agent/files.ts';
import { BUILT_IN_TOOLS } from '../agent/tool.ts';
import type { ThreadView } from '../analysis/thread-view.ts';
import { turnsOf } from '../analysis/turns.ts';
import { applyLinesFix, lineEndOf } from '../skills/line-edits.ts';
import { readSkillFile } from '../skills/parse.ts';
import { folderOf } from '../skills/paths.ts';
import { replaceLines, type Parsed } from '../skills/problem.ts';
import type { Skill } from '../skills/skill.ts';
import { encodeText } from '../skills/text.ts';
import { conductOf } from './conduct.ts';
import { findTestFile } from './suite.ts';
import {
  parseQueries,
  parseTasks,
  QUERIES_FILE,
  TASKS_FILE,
  TASKS_FORMAT,
  type Query,
} from './test-files.ts';

const NAME_CHARS = 60;

/** Rewrites a file from its current text. If it changes meanwhile, nothing is written. */
async function rewrite(files: Files, path: string, edit: (text: string) => string): Promise<Revision[]> {
  const expect = files.entries.get(path)?.version ?? null;
  const text = (await readText(files, path)) ?? '';
  const edited = edit(text).replace(/\r?\n/g, lineEndOf(text));
  return files.commit([{ kind: 'write', path, bytes: encodeText(edited), expect }], 'user');
}

/** A file that cannot be read is never written over. */
function required<Value>(path: string, { value, problems: [problem] }: Parsed<Value>): Value {
  if (!value) throw new Error(`Fix ${path} first. Line ${problem!.line}: ${problem!.message}`);
  return value;
}

export function editQueries(
  files: Files,
  skill: Pick<Skill, 'path'>,
  edit: (queries: Query[]) => Query[],
): Promise<Revision[]> {
  const path = findTestFile(files.entries, folderOf(skill.path) + QUERIES_FILE);
  return rewrite(
    files,
    path,
    (text) => `${JSON.stringify(edit(required(path, parseQueries(text)).data), null, 2)}\n`,
  );
}

/** A query that is already there takes the new verdict, in its old place. */
export function withQueries(queries: Query[], added: Query[]): Query[] {
  const byText = new Map(added.map((entry) => [entry.query, entry]));
  const known = new Set(queries.map(({ query }) => query));
  return [
    ...queries.map((entry) => ({ ...entry, ...byText.get(entry.query) })),
    ...[...byText.values()].filter(({ query }) => !known.has(query)),
  ];
}

/** The task that expects what happened in `view`. Arguments and wording vary, so those are left to the author. */
export function taskFrom(view: ThreadView): { name: string } & Record<string, unknown> {
  const messages = turnsOf(view.events).map(({ message }) => message);
  const { skills, tools, tokens } = conductOf(view);
  const own = tools.filter(({ name }) => name === 'execute' || !BUILT_IN_TOOLS.includes(name));
  const ran = [...new Set(own.filter(({ refusal }) => !refusal).map(({ name }) => name))];
  const refused = own
    .filter(({ name, refusal }) => refusal === 'role' || (refusal === 'not-offered' && !ran.includes(name)))
    .map(({ name }) => name)
    .filter((name) => view.state.tools.has(name) && !ran.includes(name));
  const title = [...messages[0]!.trim().replace(/\s+/g, ' ')];
  return {
    name: title.slice(0, NAME_CHARS).join('') + (title.length > NAME_CHARS ? '…' : ''),
    ...(view.state.setup?.role && { role: view.state.setup.role }),
    messages,
    expect: {
      ...(skills.length > 0 && { skills }),
      ...(ran.length > 0 && { tools: ran }),
      ...(ran.length > 1 && { in_order: true }),
      ...(refused.length > 0 && { not_tools: [...new Set(refused)] }),
      max_tokens: Math.max(10, Math.ceil((tokens * 2) / 1000)) * 1000,
    },
  };
}

/** Adds a task to the end of the list, under a name of its own. Comments in the file stay. */
export function addTask(files: Files, task: ReturnType<typeof taskFrom>): Promise<Revision[]> {
  const path = findTestFile(files.entries, TASKS_FILE);
  return rewrite(files, path, (text) => {
    const taken = new Set(required(path, parseTasks(text)).data.tasks.map(({ name }) => name));
    let { name } = task;
    for (let number = 2; taken.has(name); number++) name = `${task.name} (${number})`;

    const document = parseDocument(text.replace(/\r\n?/g, '\n'));
    if (!document.has('tasks')) document.set('version', TASKS_FORMAT);
    const listed = document.get('tasks', true);
    const tasks = isSeq(listed) ? listed : document.createNode(taken.size > 0 ? [listed] : []);
    tasks.flow = false;
    tasks.add(document.createNode({ ...task, name }));
    document.set('tasks', tasks);
    const edited = document.toString({ lineWidth: 0, flowCollectionPadding: false });
    if (!parseTasks(edited).value)
      throw new Error(`The task could not be added to ${path}, which is unchanged.`);
    return edited;
  });
}

/** The text of a `SKILL.md` with another description, and every other line as it was. */
export function withDescription(path: string, text: string, description: string): string {
  const { frontmatter, sections } = required(path, readSkillFile(path, text));
  const [first, last] = frontmatter.spanOf(['description']);
  const indent = /^\s*/.exec(sections.yaml[first - sections.yamlLine] ?? '')![0];
  const fix = replaceLines('', first, last, [`${indent}description: ${JSON.stringify(description)}`]);
  const edited = fix.kind === 'replace-lines' ? applyLinesFix(text, fix) : text;
  if (readSkillFile(path, edited).value?.skill.description !== description)
    throw new Error(`The description in ${path} could not be replaced. Paste it in yourself.`);
  return edited;
}
