import type { Revision } from '../agent/files.ts';
import { formatMoney } from '../analysis/format.ts';
import { plural } from '../skills/text.ts';
import type { Spending } from './budget.ts';
import { modelLabel, type Drift } from './drift.ts';
import { matricesOf } from './matrix.ts';
import {
  faultsOf,
  formatTally,
  rateOf,
  resultsOfKind,
  STATUS_LABELS,
  tallyOf,
  type Result,
} from './results.ts';
import { resultsOf, type Run } from './run-store.ts';
import type { Outcome } from './trial.ts';

export const REPORT_FORMAT = 1;

export const OFFLINE_NOTE =
  'The offline model matches keywords and is not an LLM, so this checks wiring, not triggering.';

export const changeOf = ({ before, after }: Revision): string =>
  !before ? 'added' : after ? 'changed' : 'removed';

export function formatSpending({ calls, dollars, unsure }: Spending): string {
  const cost = dollars > 0 || unsure > 0 ? `, ${formatMoney(dollars)}` : '';
  const more = unsure > 0 ? ` and up to ${formatMoney(unsure)} for calls that reported no usage` : '';
  return plural(calls, 'call') + cost + more;
}

/** On one line, with nothing that Markdown would take for markup or a link. */
const plain = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~&#$@!]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/g, '\\$&');

const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows.map((row) => row.map(plain))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [title, lines.map((line) => `- ${plain(line)}`).join('\n')] : [];

const named = (result: Result): string => [result.test.title, ...faultsOf(result)].join(' – ');

function driftPart(drift: Drift): string[] {
  const parts = [
    ...(drift.modelChange ? [plain(drift.modelChange)] : []),
    ...section('### Newly failing', drift.newlyFailing.map(named)),
    ...section('### Newly ending in an error', drift.newlyErring.map(named)),
    ...section('### Newly passing', drift.newlyPassing.map(named)),
    ...section(
      '### Files',
      drift.files.map((revision) => `${revision.path} (${changeOf(revision)})`),
    ),
  ];
  return [`## Since run ${drift.earlier.number}`, ...(parts.length > 0 ? parts : ['No drift.'])];
}

function queryParts(results: Result[]): string[] {
  return matricesOf(resultsOfKind(results, 'query')).flatMap(({ skill, rows }) => [
    `## Trigger tests of ${plain(skill)}`,
    table(
      ['Result', 'Query', 'Should trigger', 'Triggered', 'Errors', 'Other skills that took it'],
      rows.map(({ result, taken }) => {
        const { triggered, answered, errors } = rateOf(result, skill);
        const others = [...taken].filter(([other]) => other !== skill);
        return [
          STATUS_LABELS[result.status],
          result.test.title + (result.test.byModel ? ' (model-written)' : ''),
          result.test.shouldTrigger ? 'yes' : 'no',
          `${triggered} of ${answered}`,
          String(errors),
          others.map(([other, count]) => `${other} (${count})`).join(', '),
        ];
      }),
    ),
  ]);
}

function evalParts(results: Result[]): string[] {
  const grade = (outcome?: Outcome): string =>
    outcome?.error ??
    outcome?.checks?.map(({ label, passed }) => `${passed ? 'Met' : 'Not met'}: ${label}`).join('; ') ??
    'Not graded';
  return resultsOfKind(results, 'eval').flatMap(({ test, outcomes }) => [
    `## Eval of ${plain(test.skill)}: ${plain(test.title)}`,
    table(
      ['', 'With the skill', 'Without it'],
      [
        ['Answer', ...outcomes.map((outcome) => outcome?.answer ?? '')],
        ['Graded by a model', ...outcomes.map(grade)],
      ],
    ),
  ]);
}

/** A run as Markdown, for a pull request or a ticket. */
export function formatReport(workspaceName: string, run: Run, drift?: Drift): string {
  const { info, problems } = run;
  const results = resultsOf(run);
  const tally = tallyOf(results);
  const tasks = resultsOfKind(results, 'task').map((result) => [
    STATUS_LABELS[result.status],
    result.test.title,
    faultsOf(result).join(' '),
  ]);
  const parts = [
    `<!-- Skillscope test report, format ${REPORT_FORMAT} -->`,
    ...section(`# ${plain(workspaceName)}, run ${info.number}: ${formatTally(tally)}`, [
      `Covers ${info.scope ?? 'everything'}, with ${modelLabel(info)}, from ${new Date(info.started).toISOString()}.`,
      info.source === 'live' ? `It took ${formatSpending(info.spending)}.` : OFFLINE_NOTE,
      `Failed: ${tally.failed}. Errors: ${tally.error}. Not graded: ${tally.ungraded}. Not run: ${tally.pending}.`,
      ...problems.map(({ path, line, message }) => `Left out: ${path}, line ${line}: ${message}`),
    ]),
    ...(drift ? driftPart(drift) : []),
    ...(tasks.length > 0 ? ['## Tasks', table(['Result', 'Task', 'Why'], tasks)] : []),
    ...queryParts(results),
    ...evalParts(results),
  ];
  return `${parts.join('\n\n')}\n`;
}
