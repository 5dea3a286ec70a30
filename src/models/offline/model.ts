import type { Prompt } from '../../agent/layers.ts';
import type { Model, ModelSetup, Reply } from '../../agent/model.ts';
import { replyFrom } from '../scripted.ts';
import { chooseSkill, planActions } from './plan.ts';
import { report } from './report.ts';
import { readSituation } from './situation.ts';

export function offlineReply(prompt: Prompt): Reply {
  const situation = readSituation(prompt);
  const skill = chooseSkill(situation);
  // Each tool is tried once a turn, and each file read once, so every turn ends.
  const next = planActions(situation, skill).find(
    ([name, input]) =>
      !situation.done.some((call) => call.name === name && call.input.file_path === input.file_path),
  );
  return replyFrom(next ? { call: [next] } : { say: report(situation, skill) }, prompt);
}

/** Not an LLM: it matches keywords. It goes through the same loop, and sees only the request. */
export const offlineModel = (setup: ModelSetup): Model => ({
  setup,
  source: 'offline',
  call: (prompt) => Promise.resolve(offlineReply(prompt)),
});
