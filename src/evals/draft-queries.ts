import * as v from 'valibot';
import type { JsonObject } from '../agent/tool.ts';
import { askModel, listSchema, type Question } from './ask-model.ts';
import type { Dispatcher } from './dispatcher.ts';
import type { Query } from './test-files.ts';

export const DRAFT_COUNT = 16;
const MOST_EXAMPLES = 100;

const DRAFTING: Question<{ queries: Query[] }> = {
  tool: 'submit_queries',
  instructions:
    `Write ${DRAFT_COUNT} messages that people might send to an agent, to test whether it picks one skill. ` +
    'Half need that skill: vary their length and tone, and let most avoid the words of its description. ' +
    'Half are near misses: they share its subject or vocabulary, but need another skill or none. ' +
    'Make each specific, write in the language of the skill, and repeat none of the existing queries.',
  properties: { queries: listSchema({ query: { type: 'string' }, should_trigger: { type: 'boolean' } }) },
  shape: v.object({
    queries: v.array(v.object({ query: v.pipe(v.string(), v.trim()), should_trigger: v.boolean() })),
  }),
};

/** New queries, marked as model-written. Nothing is saved. */
export async function draftQueries(
  dispatcher: Dispatcher,
  brief: JsonObject,
  existing: readonly string[],
): Promise<Query[]> {
  const material = { ...brief, existing_queries: existing.slice(-MOST_EXAMPLES) };
  const { queries } = await askModel(dispatcher, DRAFTING, material);
  const seen = new Set(['', ...existing]);
  return queries
    .filter(({ query }) => !seen.has(query) && seen.add(query))
    .map((query) => ({ ...query, written_by: 'model' }));
}
