import { bindingOf } from '../agent/disclosure.ts';
import { AGENT_FILE } from '../agent/settings.ts';
import { activeSkills, skillAt } from '../agent/thread-state.ts';
import { countChanges, diffCatalog } from '../skills/catalog-diff.ts';
import type { Candidate } from '../skills/skill.ts';
import { formatNames } from './format.ts';
import { seenLines } from './seen.ts';
import type { ThreadView } from './thread-view.ts';
import type { Turn } from './turns.ts';

export const STAGES = [
  'found',
  'parsed',
  'listed',
  'current',
  'chosen',
  'fully read',
  'tools resolved',
  'allowed by the role',
  'disclosed',
] as const;
export type Stage = (typeof STAGES)[number];

export type Remedy = { label: string } & (
  | { kind: 'open'; path: string; line?: number }
  | { kind: 'rerun'; pin?: string }
  /** Rerun, choosing the role first. */
  | { kind: 'choose' }
  | { kind: 'create-tool'; name: string }
);

/** The first stage at which a skill fell out. */
export interface Finding {
  stage: Stage;
  reason: string;
  remedies: Remedy[];
}

const RERUN: Remedy = { kind: 'rerun', label: 'Rerun on the current files' };

/** For a skill that the thread's catalog lacked, the file as it is now says why. */
function explainAbsence(path: string, file: Candidate | undefined): Finding {
  const open = (label: string, target = path): Remedy[] => [{ kind: 'open', label, path: target }];
  if (!file)
    return {
      stage: 'found',
      reason: 'It is inside another skill, which makes it a resource. Move its folder into a source.',
      remedies: [],
    };
  const reason = file.reason ?? '';
  if (!file.skill) return { stage: 'parsed', reason, remedies: open('Show the problem') };
  if (file.status === 'skipped')
    return { stage: 'found', reason, remedies: open('Edit the sources', AGENT_FILE) };
  if (file.status === 'shadowed')
    return {
      stage: 'listed',
      reason: `It is shadowed: ${reason}`,
      remedies: [{ kind: 'open', label: 'Rename it', path, line: file.skill.lines.name }],
    };
  return {
    stage: 'current',
    reason: 'It was added or mended after this thread’s catalog was made.',
    remedies: [RERUN],
  };
}

/** Walks a skill through a turn. `file` is what a scan makes of it now. Nothing comes back if every stage passed. */
export function diagnose(
  view: ThreadView,
  turn: Turn,
  path: string,
  file: Candidate | undefined,
): Finding | undefined {
  const last = view.calls.findLast(({ event }) => event > turn.start && event < turn.end);
  const ended = view.events.findIndex(({ type }, index) => index > turn.start && type === 'turn-end');
  const end = ended < 0 ? turn.end : ended;
  const state = view.states[end - 1]!;
  const skill = skillAt(state.catalog, path);
  if (!skill) return explainAbsence(path, file);

  const { lines } = file?.skill ?? skill;
  const edit = (label: string, line?: number): Remedy => ({ kind: 'open', label, path, line });
  const pin: Remedy = { kind: 'rerun', label: `Rerun with /${skill.name}`, pin: skill.name };
  const seen = seenLines({ events: view.events.slice(0, end), state }, path);

  if (skill.hidden && !seen) {
    return {
      stage: 'listed',
      reason: 'It sets disable-model-invocation, so the model is never told of it.',
      remedies: [pin],
    };
  }
  if (file?.skill && countChanges(diffCatalog(new Map([[skill.name, skill]]), [file.skill])) > 0) {
    return {
      stage: 'current',
      reason: 'Its frontmatter has changed since. The model went by the earlier version.',
      remedies: [RERUN],
    };
  }
  if (!seen) {
    if (!last?.reply)
      return { stage: 'chosen', reason: 'The turn ended before the model could choose.', remedies: [RERUN] };
    const others = activeSkills(state).map(({ name }) => name);
    const instead = others.length > 0 ? `read ${formatNames(others)} instead` : 'read no skill';
    const offline =
      last.source === 'offline' ? ' The offline model only matches keywords, so a real one may differ.' : '';
    return {
      stage: 'chosen',
      reason: `The model saw its description, and ${instead}.${offline}`,
      remedies: [edit('Edit the description', lines.description), pin],
    };
  }
  const unread = seen.lines.indexOf(undefined);
  if (unread >= 0) {
    const count = seen.lines.filter((line) => line !== undefined).length;
    const reason = `Only ${count} of its ${seen.lines.length} lines were read. Move detail into references, or pin it, which loads it whole.`;
    return { stage: 'fully read', reason, remedies: [edit('Go to the first unread line', unread + 1), pin] };
  }

  const { allowed, denied, unresolved } = bindingOf(skill, state);
  if (unresolved.length > 0) {
    const create = unresolved
      .slice(0, 3)
      .map((name): Remedy => ({ kind: 'create-tool', label: `Create ${name}`, name }));
    return {
      stage: 'tools resolved',
      reason: `No tool or label was named ${formatNames(unresolved)}.`,
      remedies: [...create, edit('Edit include_tools', lines.includeTools)],
    };
  }
  if (denied.length > 0) {
    const remedies: Remedy[] = [
      { kind: 'choose', label: 'Rerun as another role…' },
      { kind: 'open', label: 'Edit the roles', path: AGENT_FILE },
    ];
    return {
      stage: 'allowed by the role',
      reason: `The role ${state.setup?.role} may not use ${formatNames(denied)}.`,
      remedies,
    };
  }
  const offered = (name: string): boolean =>
    Boolean(last?.reply && (last.state.disclosed.has(name) || state.setup?.always.includes(name)));
  if (!allowed.every(offered)) {
    return {
      stage: 'disclosed',
      reason: 'The turn ended before a call that offered its tools was answered.',
      remedies: [RERUN],
    };
  }
}
