import { planDisclosure } from '../../agent/disclosure.ts';
import type { EventOf, Setup } from '../../agent/events.ts';
import type { Reply } from '../../agent/model.ts';
import { Thread } from '../../agent/thread.ts';
import type { ReadRange } from '../../agent/tool.ts';
import { formatPin } from '../../agent/wording.ts';
import type { ThreadView } from '../thread-view.ts';
import { turnsOf } from '../turns.ts';
import { skillUses, type SkillUse } from './skill-uses.ts';

export const STRATEGIES = ['eager', 'tool-list', 'inline', 'pinned'] as const;
export type Strategy = (typeof STRATEGIES)[number];

function setupUnder(strategy: Strategy, changes: Partial<Setup>): Partial<Setup> {
  const disclosure = strategy === 'eager' || strategy === 'tool-list' ? strategy : 'progressive';
  const { model } = changes;
  const asIfItCould = strategy === 'inline' && model?.toolChanges === 'none';
  return {
    ...changes,
    disclosure,
    ...(asIfItCould && { model: { ...model, toolChanges: 'add-and-remove' } }),
  };
}

const rangeOf = ({ skill }: SkillUse): ReadRange => ({
  path: skill.path,
  version: '',
  firstLine: 1,
  lastLine: 1,
  totalLines: 1,
});

/**
 * The thread as it would have gone under another strategy, had the model otherwise acted alike.
 * Round trips that only read skills are dropped or added; disclosure is worked out anew by the real rules.
 */
export function reenact(view: ThreadView, strategy: Strategy): Thread {
  const usesByTurn = new Map(turnsOf(view.events).map((turn) => [turn.start, skillUses(view, turn)]));
  const uses = [...usesByTurn.values()].flat();
  const modelFinds = strategy === 'inline' || strategy === 'tool-list';
  const needless = new Set(modelFinds ? [] : uses.map(({ readId }) => readId));
  const known = uses
    .filter(({ whole }) => whole)
    .map(({ skill, instructions }): [string, string] => [skill.path, instructions]);
  let now = 0;
  const thread = new Thread([], () => now);

  function call({ parts, stop }: Pick<Reply, 'parts' | 'stop'>): void {
    for (const event of planDisclosure(thread.state)) thread.append(event);
    thread.append({ type: 'call-start', source: 'scripted' });
    thread.append({ type: 'call-end', reply: { parts, stop } });
  }

  function scan(event: EventOf<'scan'>): void {
    if (strategy !== 'eager') return thread.append({ ...event, instructions: undefined });
    const instructions = event.instructions ?? (thread.state.upFront ? [] : known);
    thread.append({ ...event, notice: undefined, instructions });
  }

  function load(needed: SkillUse[]): void {
    const toRead: SkillUse[] = [];
    for (const use of needed) {
      const { skill, instructions, readId } = use;
      if (thread.state.active.has(skill.path) || (modelFinds && readId)) continue;
      if (strategy === 'pinned' || skill.hidden)
        thread.append({
          type: 'pin',
          name: skill.name,
          text: formatPin(skill, instructions),
          read: rangeOf(use),
        });
      else if (modelFinds) toRead.push(use);
    }
    if (toRead.length === 0) return;
    const idOf = ({ skill }: SkillUse): string => `read ${skill.path}`;
    call({
      stop: 'tool-use',
      parts: toRead.map((use) => ({
        type: 'call',
        id: idOf(use),
        name: 'read_file',
        input: { file_path: use.skill.path },
      })),
    });
    for (const use of toRead) {
      const text = `---\nname: ${use.skill.name}\ndescription: ${use.skill.description}\n---\n\n${use.instructions}`;
      thread.append({
        type: 'tool-end',
        id: idOf(use),
        name: 'read_file',
        output: { text, read: rangeOf(use) },
      });
    }
  }

  for (const [index, event] of view.events.entries()) {
    // A call is timed by its start, as that is when the cache is looked at.
    if (event.type !== 'call-end') now = event.at;
    if (event.type === 'setup')
      thread.append({ type: 'setup', changes: setupUnder(strategy, event.changes) });
    else if (event.type === 'scan') scan(event);
    else if (event.type === 'tools' || (event.type === 'tool-end' && !needless.has(event.id)))
      thread.append(event);
    else if (event.type === 'message') {
      thread.append(event);
      load(usesByTurn.get(index)!);
    } else if (event.type === 'call-end') {
      const parts = event.reply.parts.filter((part) => part.type !== 'call' || !needless.has(part.id));
      const onlyReadSkills =
        parts.length < event.reply.parts.length && !parts.some(({ type }) => type === 'call');
      if (!onlyReadSkills) call({ parts, stop: event.reply.stop });
    }
  }
  return thread;
}
