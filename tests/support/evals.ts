import 'fake-indexeddb/auto';
import { layersOf } from '../../src/agent/layers.ts';
import { writesOf } from '../../src/agent/memory-files.ts';
import { ModelError } from '../../src/agent/model.ts';
import { resultsOf } from '../../src/evals/run-store.ts';
import { runTests } from '../../src/evals/runner.ts';
import { DEFAULT_FACTS, setupOf } from '../../src/models/facts.ts';
import { replyFrom } from '../../src/models/scripted.ts';
import { openStore } from '../../src/workspace/open-store.ts';
import { workspaceOf, type Contents } from './workspaces.ts';

export const failWith = (kind, message = kind) => {
  throw new ModelError({ kind, message });
};

/** Passes for a live model. `respond` gets the last message and how many replies have followed it. */
export function pretendModel(respond, id = 'claude-sonnet-5-6') {
  const model = {
    setup: setupOf(DEFAULT_FACTS(id)),
    source: 'live',
    asked: [],
    inFlight: 0,
    async call(prompt) {
      const layers = layersOf(prompt);
      const start = layers.findLastIndex(({ slot, kind }) => slot === 'user' && kind === 'conversation');
      const request = {
        prompt,
        message: layers[start].text,
        step: layers.slice(start).filter(({ slot }) => slot === 'reply').length,
        text: layers.map(({ text }) => text).join('\n'),
        result: layers.at(-1).text,
        inFlight: ++model.inFlight,
      };
      model.asked.push(request);
      try {
        await new Promise((resolve) => setTimeout(resolve, 1));
        const step = (await respond(request)) ?? { say: 'Done.' };
        const usage = step.usage ?? { uncached: 1000, cacheRead: 0, cacheWrite: 0, output: 20 };
        return { ...replyFrom(step, prompt), usage, ...(step.stop && { stop: step.stop }) };
      } finally {
        model.inFlight--;
      }
    },
  };
  return model;
}

export const queriesFile = (queries: Record<string, boolean>) =>
  JSON.stringify(Object.entries(queries).map(([query, should_trigger]) => ({ query, should_trigger })));

export const ALPHA_QUERIES = '/skills/alpha/evals/eval_queries.json';

export async function storedWorkspace(contents: Contents) {
  const store = await openStore();
  const workspace = await store.open((await store.create('Tested', writesOf(contents))).id);
  return Object.assign(workspace, {
    write: (changes: Contents) => workspace.files.commit(writesOf(changes), 'user'),
    async run(model, options = {}) {
      const run = await runTests(workspace, { model, firstWaitMs: 1, ...options });
      return Object.assign(run, { results: resultsOf(run) });
    },
  });
}

/** The skill alpha binds the tools find and fetch; beta binds none. */
export const twoSkills = (files: Contents, agent = {}) =>
  storedWorkspace(
    workspaceOf({ agent, skills: { alpha: 'find fetch', beta: '' }, tools: ['find', 'fetch'], files }),
  );
