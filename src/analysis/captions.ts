import type { EventOf, ThreadEvent, ToolOutcome } from '../agent/events.ts';
import type { LayerKind } from '../agent/layers.ts';
import { callsOf } from '../agent/model.ts';
import { AGENT_FILE, CALL_LIMIT } from '../agent/settings.ts';
import { skillAt, type ThreadState } from '../agent/thread-state.ts';
import { countChanges } from '../skills/catalog-diff.ts';
import { baseName, isSkillFile } from '../skills/paths.ts';
import { plural } from '../skills/text.ts';
import { bindersOf } from './held-back.ts';
import { formatNames } from './format.ts';
import type { ThreadView } from './thread-view.ts';

/** What an event changed and why, with the line that is responsible. */
export interface Caption {
  kind: LayerKind;
  tone?: 'warning' | 'danger';
  /** True when the event put nothing of its kind in the prompt, or took it out. */
  hollow?: boolean;
  title: string;
  detail?: string;
  link?: Link;
}

export interface Link {
  path: string;
  line?: number;
}

function bindingLink(state: ThreadState, name?: string): Link | undefined {
  const skill = state.catalog.get(name ?? '');
  return skill && { path: skill.path, line: skill.lines.includeTools };
}

function describeSetup({ changes }: EventOf<'setup'>): Caption {
  const parts = [
    changes.model && `Model switched to ${changes.model.id}`,
    changes.role !== undefined && `Role switched to ${changes.role ?? 'none'}`,
    changes.disclosure && `Disclosure is now ${changes.disclosure}`,
    changes.refresh && `Refresh is now ${changes.refresh}`,
    changes.instructions !== undefined && 'Agent instructions changed',
  ].filter((part) => typeof part === 'string');
  return {
    kind: 'system',
    title: parts.join('. ') || 'Labels or access changed',
    link: { path: AGENT_FILE },
  };
}

function describeScan(
  { reason, diff, leftOut, notice, instructions }: EventOf<'scan'>,
  state: ThreadState,
): Caption {
  const missing = leftOut.length > 0 ? ` ${leftOut.length.toLocaleString('en')} left out.` : '';
  if (reason === 'first') {
    const given = instructions
      ? 'All their instructions go in the prompt up front.'
      : 'Only names and descriptions go in the prompt.';
    return {
      kind: 'catalog',
      title: `Scan found ${plural(state.catalog.size, 'skill')}`,
      detail: given + missing,
    };
  }
  if (countChanges(diff) === 0)
    return {
      kind: 'catalog',
      hollow: true,
      title: 'Refreshed: the catalog is unchanged',
      detail: missing.trim(),
    };
  const counts = (['added', 'changed', 'removed'] as const)
    .filter((key) => diff[key].length > 0)
    .map((key) => `${diff[key].length} ${key}`);
  const how =
    notice === undefined
      ? 'The catalog in the system prompt was replaced.'
      : 'Appended, so nothing already sent changes. deepagents lacks this.';
  return { kind: 'catalog', title: `Refreshed: ${counts.join(', ')}`, detail: how + missing };
}

function describeRefusal({ name, refusal }: ToolOutcome, state: ThreadState): Caption {
  const refused = { kind: 'tool', tone: 'danger', hollow: true, title: `${name} was refused` } as const;
  const definition = state.tools.get(name)?.path;
  if (refusal === 'not-run')
    return { ...refused, tone: 'warning', title: `${name} has no result`, detail: 'The turn ended first.' };
  if (refusal === 'invalid-input')
    return {
      ...refused,
      detail: 'Its input does not fit its schema.',
      link: definition ? { path: definition } : undefined,
    };
  if (refusal === 'role' || state.setup?.denied.includes(name))
    return { ...refused, detail: 'The role may not use it.', link: { path: AGENT_FILE } };
  if (!state.tools.has(name)) return { ...refused, detail: 'There is no tool of that name.' };
  const [skill] = bindersOf(state).get(name) ?? [];
  const detail = skill
    ? `That call was not offered it, as ${skill} had not been read yet.`
    : 'No skill in the catalog binds it, so it is never offered.';
  return { ...refused, detail, link: bindingLink(state, skill) };
}

function describeResult(event: EventOf<'tool-end'>, view: ThreadView, index: number): Caption {
  const call = view.calls.findLast(({ event: start }) => start < index)!;
  if (event.refusal) return describeRefusal(event, call.state);
  const { name, output } = event;
  const { read, used, revisions, isError } = output;
  if (read) {
    const partial = read.firstLine > 1 || read.lastLine < read.totalLines;
    const extent = partial
      ? `Only lines ${read.firstLine} to ${read.lastLine} of ${read.totalLines} were read.`
      : undefined;
    const skill = skillAt(call.state.catalog, read.path);
    const common = {
      tone: partial ? 'warning' : undefined,
      link: { path: read.path, line: read.firstLine },
    } as const;
    if (skill)
      return {
        ...common,
        kind: 'instructions',
        title: `Read ${skill.name}`,
        detail: extent ?? 'Its instructions enter the prompt.',
      };
    if (!isSkillFile(read.path))
      return {
        ...common,
        kind: 'resource',
        title: `Read ${baseName(read.path)}`,
        detail: extent ?? 'A resource, loaded because it was needed.',
      };
    return {
      ...common,
      kind: 'instructions',
      tone: 'warning',
      title: `Read ${read.path}`,
      detail: 'It is not in this thread’s catalog, so it discloses nothing.',
    };
  }
  const { input } = callsOf(call.reply!).find(({ id }) => id === event.id)!;
  const tone = isError ? 'warning' : undefined;
  const title = isError ? `${name} failed` : `Ran ${name}`;
  if (used?.length) {
    const detail = `Only the output enters the prompt, not ${formatNames(used.map(({ path }) => baseName(path)))}.`;
    return { kind: 'resource', tone, title, detail, link: { path: used[0]!.path } };
  }
  const changed = revisions?.length
    ? `Changed ${formatNames(
        revisions.map(({ path }) => path),
        2,
      )}.`
    : undefined;
  const path = revisions?.find(({ after }) => after)?.path ?? call.state.tools.get(name)?.path;
  const detail = isError
    ? output.text
    : (changed ??
      Object.values(input)
        .map((value) => JSON.stringify(value))
        .join(', '));
  return {
    kind: 'conversation',
    tone,
    title,
    detail: detail.slice(0, 200),
    link: path ? { path } : undefined,
  };
}

const DISCLOSED_BECAUSE = {
  read: 'was read',
  pin: 'was pinned',
  refresh: 'binds them since the refresh',
  settings: 'is active, and the role or the tools changed',
  eager: 'is given up front',
};
const WITHDRAWN_BECAUSE = {
  role: 'the role may not use them',
  unbound: 'no active skill binds them any more',
  undefined: 'they no longer exist',
};
const TURN_ENDS = {
  stopped: 'Stopped',
  limit: `Paused at the limit of ${CALL_LIMIT} calls in a turn`,
  interrupted: 'Interrupted, as the page was closed',
};

/** Whether an event has a row of its own. Outcomes of calls show in their call's row. */
export function isShown(event: ThreadEvent, before?: ThreadState): boolean {
  if (event.type === 'setup' || event.type === 'tools') return before?.scan !== undefined;
  if (event.type === 'turn-end') return event.reason in TURN_ENDS || event.detail !== undefined;
  if (event.type === 'undisclosed') return event.denied.length + event.unresolved.length > 0;
  return event.type !== 'start' && event.type !== 'call-end' && event.type !== 'call-failed';
}

/** Messages and calls have no caption: they speak for themselves. */
export function captionOf(view: ThreadView, index: number): Caption | undefined {
  const event = view.events[index]!;
  const state = view.states[index]!;
  const them = (tools: string[], text: string): string =>
    tools.length === 1
      ? text.replace('them', 'it').replace('they no longer exist', 'it no longer exists')
      : text;
  switch (event.type) {
    case 'setup':
      return describeSetup(event);
    case 'tools': {
      const names = [...event.defined.map(({ definition }) => definition.name), ...event.removed];
      return { kind: 'tool', hollow: true, title: 'Tool definitions changed', detail: formatNames(names) };
    }
    case 'scan':
      return describeScan(event, state);
    case 'pin':
      return {
        kind: 'instructions',
        title: `Pinned ${event.name}`,
        detail: 'The app loaded its instructions, so the model need not ask.',
        link: { path: event.read.path },
      };
    case 'pin-missed':
      return {
        kind: 'instructions',
        tone: 'warning',
        hollow: true,
        title: `/${event.word} pinned nothing`,
        detail: event.reason,
      };
    case 'disclose': {
      const title = `${plural(event.tools.length, 'tool')} disclosed because ${event.skill} ${them(event.tools, DISCLOSED_BECAUSE[event.cause])}`;
      return {
        kind: 'tool',
        title,
        detail: formatNames(event.tools, 8),
        link: bindingLink(state, event.skill),
      };
    }
    case 'withdraw': {
      const title = `${plural(event.tools.length, 'tool')} withdrawn because ${them(event.tools, WITHDRAWN_BECAUSE[event.cause])}`;
      const link =
        event.cause === 'role'
          ? { path: AGENT_FILE }
          : bindingLink(state, view.states[index - 1]!.disclosed.get(event.tools[0]!));
      return { kind: 'tool', hollow: true, title, detail: formatNames(event.tools, 8), link };
    }
    case 'undisclosed': {
      const { skill, denied, unresolved } = event;
      const byRole =
        denied.length > 0 ? `The role ${state.setup?.role} may not use ${formatNames(denied)}.` : '';
      if (unresolved.length === 0)
        return {
          kind: 'tool',
          hollow: true,
          title: `${plural(denied.length, 'tool')} of ${skill} held back`,
          detail: byRole,
          link: { path: AGENT_FILE },
        };
      const detail = `No tool or label is named ${formatNames(unresolved)}. ${byRole}`;
      return {
        kind: 'tool',
        tone: 'warning',
        hollow: true,
        title: `${skill} binds something that does not exist`,
        detail,
        link: bindingLink(state, skill),
      };
    }
    case 'tool-end':
      return describeResult(event, view, index);
    case 'probe':
      return {
        ...describeRefusal(event, view.calls[event.call - 1]!.state),
        title: `You tried ${event.name} at call ${event.call}: refused`,
      };
    case 'turn-end':
      return event.reason === 'failed' || event.reason === 'done'
        ? {
            kind: 'system',
            tone: 'danger',
            hollow: true,
            title: 'The turn could not go on',
            detail: event.detail,
          }
        : { kind: 'system', tone: 'warning', hollow: true, title: TURN_ENDS[event.reason] };
  }
}
