import { BUILT_IN_TOOLS } from '../agent/tool.ts';
import { formatNames, formatTokens } from '../analysis/format.ts';
import type { ThreadView } from '../analysis/thread-view.ts';
import { matchesInput } from '../tools/workspace-tool.ts';
import type { Conduct, ToolUse } from './conduct.ts';
import type { Expectations } from './test-files.ts';

export interface Check {
  label: string;
  passed: boolean;
  /** Why it failed or, from a grading model, why it decided as it did. */
  detail?: string;
}

type Evidence = Conduct & Pick<ThreadView, 'state' | 'states'>;
type WantedTool = Expectations['tools'][number];

/** One expectation in words, with the way to find what is wrong with it. */
interface Rule {
  label: string;
  fault: (evidence: Evidence) => string | false;
}

const fold = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');

const fits = (wanted: WantedTool, use: ToolUse): boolean =>
  use.name === wanted.name && !use.refusal && matchesInput(wanted.with ?? {}, use.input);

// A misspelt name must not pass as “never used”.
const unknownSkill = (name: string, { state }: Evidence): string | false =>
  !state.catalog.has(name) && 'The catalog has no skill of that name.';
const unknownTool = (name: string, { state }: Evidence): string | false =>
  !state.tools.has(name) && 'There is no tool of that name.';

function whyNotCalled({ name }: WantedTool, { tools, state, states }: Evidence): string {
  const tried = tools.findLast((use) => use.name === name);
  const { denied, always } = state.setup!;
  if (denied.includes(name)) return `The role ${state.setup!.role} may not use it.`;
  if (tried && !tried.refusal) return `It was called with ${JSON.stringify(tried.input).slice(0, 300)}.`;
  const offered =
    [...BUILT_IN_TOOLS, ...always].includes(name) || states.some(({ disclosed }) => disclosed.has(name));
  if (!offered) return 'It was never offered: no active skill binds it.';
  return tried
    ? `The call was refused: ${tried.output.text}`
    : 'It was offered, but the model did not call it.';
}

function orderFault(wanted: WantedTool[], { tools }: Evidence): string | false {
  const reached = tools.reduce((next, use) => (wanted[next] && fits(wanted[next], use) ? next + 1 : next), 0);
  const ran = tools.filter(({ refusal }) => !refusal).map(({ name }) => name);
  return reached < wanted.length && `It called ${formatNames(ran, 8) || 'no tool'}.`;
}

export function rulesOf(expect: Expectations): Rule[] {
  const rule = (label: string, fault: Rule['fault']): Rule => ({ label, fault });
  const { max_tokens: most } = expect;
  return [
    ...expect.skills.map((name) =>
      rule(
        `Activates ${name}`,
        (seen) =>
          unknownSkill(name, seen) ||
          (!seen.skills.includes(name) && `It activated ${formatNames(seen.skills) || 'no skill'}.`),
      ),
    ),
    ...expect.not_skills.map((name) =>
      rule(
        `Does not activate ${name}`,
        (seen) => unknownSkill(name, seen) || (seen.skills.includes(name) && 'It was activated.'),
      ),
    ),
    ...expect.tools.map((wanted) =>
      rule(
        `Calls ${wanted.name}${wanted.with ? ` with ${JSON.stringify(wanted.with)}` : ''}`,
        (seen) =>
          unknownTool(wanted.name, seen) ||
          (!seen.tools.some((use) => fits(wanted, use)) && whyNotCalled(wanted, seen)),
      ),
    ),
    ...(expect.in_order && expect.tools.length > 1
      ? [rule('Calls them in that order', (seen) => orderFault(expect.tools, seen))]
      : []),
    ...expect.not_tools.map((name) =>
      rule(
        `Does not run ${name}`,
        (seen) => unknownTool(name, seen) || (seen.tools.some((use) => fits({ name }, use)) && 'It ran.'),
      ),
    ),
    ...expect.answer.map((text) =>
      rule(`Answer has “${text}”`, ({ answer }) => !fold(answer).includes(fold(text)) && 'It does not.'),
    ),
    ...expect.not_answer.map((text) =>
      rule(`Answer lacks “${text}”`, ({ answer }) => fold(answer).includes(fold(text)) && 'It has it.'),
    ),
    ...(most === undefined
      ? []
      : [
          rule(
            `Uses at most ${formatTokens(most)} tokens`,
            ({ tokens }) => tokens > most && `It used ${formatTokens(tokens)}.`,
          ),
        ]),
  ];
}

export const checkExpectations = (expect: Expectations, evidence: Evidence): Check[] =>
  rulesOf(expect).map(({ label, fault }) => {
    const detail = fault(evidence);
    return detail ? { label, passed: false, detail } : { label, passed: true };
  });
