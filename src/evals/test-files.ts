import * as v from 'valibot';
import { failure, type Parsed } from '../skills/problem.ts';
import { mapping, onlyKeys, readShaped, text, type Shaped } from '../workspace/yaml-shape.ts';

export const TASKS_FILE = '/tasks.yaml';
export const TASKS_FORMAT = 1;
/** Both are relative to a skill's folder. */
export const QUERIES_FILE = 'evals/eval_queries.json';
export const EVALS_FILE = 'evals/evals.json';

const MAX_TESTS = 10_000;

const filled = v.pipe(
  text,
  v.check((value) => value.trim() !== '', 'is empty'),
);
const flag = v.boolean('must be true or false');
const MISSING = 'is missing';

/** A list, for which a single item may stand. */
const listOf = <Item extends v.GenericSchema>(item: Item): v.GenericSchema<unknown, v.InferOutput<Item>[]> =>
  v.pipe(
    v.optional(v.unknown(), null),
    v.transform((value): unknown[] => [value ?? []].flat()),
    v.array(item),
    v.maxLength(MAX_TESTS, 'holds more than 10,000 entries'),
  );

const strict = <Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.StrictObjectSchema<Entries, undefined>>> =>
  v.pipe(
    mapping,
    v.strictObject(entries, ({ expected }) =>
      expected === 'never' ? onlyKeys(Object.keys(entries).join(', ')) : MISSING,
    ),
  );

/** A value that is written either in full or, as text, for its main key alone. */
const shortFor = (key: string): v.GenericSchema<unknown, unknown> =>
  v.pipe(
    v.unknown(),
    v.transform((value) => (typeof value === 'string' ? { [key]: value } : value)),
  );

const expectShape = strict({
  skills: listOf(filled),
  not_skills: listOf(filled),
  tools: listOf(v.pipe(shortFor('name'), strict({ name: filled, with: v.optional(mapping) }))),
  in_order: v.optional(flag, false),
  not_tools: listOf(filled),
  answer: listOf(filled),
  not_answer: listOf(filled),
  max_tokens: v.optional(v.number('must be a number')),
});

const taskShape = strict({
  name: filled,
  role: v.optional(filled),
  messages: v.pipe(listOf(filled), v.minLength(1, 'needs at least one message')),
  files: listOf(filled),
  expect: expectShape,
});

const tasksShape = strict({
  version: v.optional(
    v.literal(TASKS_FORMAT, `must be the number ${TASKS_FORMAT}. A higher one needs a newer Skillscope`),
  ),
  tasks: listOf(taskShape),
});

// Other tools write these two files as well, so keys that are not ours are kept.
const queriesShape = v.pipe(
  v.array(
    v.pipe(mapping, v.looseObject({ query: filled, should_trigger: flag }, MISSING)),
    'must be a list of { "query", "should_trigger" }',
  ),
  v.maxLength(MAX_TESTS, 'holds more than 10,000 queries'),
);

const statements = listOf(v.pipe(shortFor('text'), v.object({ text: filled }, 'must be text')));
const evalShape = v.looseObject(
  {
    id: v.optional(v.union([v.number(), v.string()], 'must be a number or text')),
    prompt: filled,
    expected_output: v.nullish(text, ''),
    files: listOf(filled),
    expectations: statements,
    assertions: statements,
  },
  MISSING,
);
const evalsShape = v.pipe(
  mapping,
  v.looseObject({ evals: v.array(v.pipe(mapping, evalShape), 'must be a list') }, MISSING),
);

export type Expectations = v.InferOutput<typeof expectShape>;
export type Query = v.InferOutput<typeof queriesShape>[number];

/** JSON is YAML too, and reading it so puts each fault on its line. */
function readJson<Shape extends v.GenericSchema>(
  source: string,
  shape: Shape,
): Parsed<Shaped<v.InferOutput<Shape>>> {
  const { value, problems } = readShaped(source, shape);
  return {
    value,
    problems: problems.map((problem) => ({ ...problem, message: problem.message.replace('YAML', 'JSON') })),
  };
}

export const parseQueries = (source: string): Parsed<Shaped<Query[]>> =>
  readJson(source.trim() ? source : '[]', queriesShape);

export const parseEvals = (source: string): Parsed<Shaped<v.InferOutput<typeof evalsShape>>> =>
  readJson(source, evalsShape);

export function parseTasks(source: string): Parsed<Shaped<v.InferOutput<typeof tasksShape>>> {
  const parsed = readShaped(source, tasksShape);
  const names = new Set<string>();
  for (const [index, { name }] of parsed.value?.data.tasks.entries() ?? []) {
    if (names.has(name)) {
      const line = parsed.value!.lineOf(['tasks', index, 'name']);
      return failure(
        `Two tasks are named “${name}”. Runs are compared by name, so each needs its own.`,
        line,
      );
    }
    names.add(name);
  }
  return parsed;
}
