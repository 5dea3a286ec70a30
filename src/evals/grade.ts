import * as v from 'valibot';
import { askModel, listSchema, type Question } from './ask-model.ts';
import type { Conduct } from './conduct.ts';
import type { Dispatcher } from './dispatcher.ts';
import type { Check } from './expectations.ts';
import type { EvalTest } from './suite.ts';

const STEP_CHARS = 8000;

const GRADING: Question<{ grades: { reason: string; met: boolean }[] }> = {
  tool: 'submit_grades',
  instructions:
    'An agent was given a request. You have its steps and its answer. For each statement, in order, ' +
    'give a one-sentence reason and say whether the statement is met. It is met only if the steps or the ' +
    'answer show it; the agent’s own claim to have done something is not enough.',
  properties: { grades: listSchema({ reason: { type: 'string' }, met: { type: 'boolean' } }) },
  shape: v.object({ grades: v.array(v.object({ reason: v.string(), met: v.boolean() })) }),
};

const clip = (text: string): string =>
  text.length > STEP_CHARS ? `${text.slice(0, STEP_CHARS)} [cut]` : text;

export async function gradeAnswer(
  dispatcher: Dispatcher,
  test: EvalTest,
  conduct: Conduct,
): Promise<Check[]> {
  const { grades } = await askModel(dispatcher, GRADING, {
    request: test.messages[0],
    steps: conduct.tools.map(({ name, input, output }) => ({
      tool: name,
      input: clip(JSON.stringify(input)),
      result: clip(output.text),
    })),
    answer: conduct.answer,
    statements: test.statements,
  });
  if (grades.length !== test.statements.length) throw new Error('The model did not grade every statement.');
  return grades.map(({ reason, met }, index) => ({
    label: test.statements[index]!,
    passed: met,
    detail: reason,
  }));
}
