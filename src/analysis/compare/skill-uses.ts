import { skillAt } from '../../agent/thread-state.ts';
import { instructionsOf } from '../../skills/parse.ts';
import { folderOf } from '../../skills/paths.ts';
import type { Skill } from '../../skills/skill.ts';
import { pinnedInstructions } from '../../agent/wording.ts';
import type { ThreadView } from '../thread-view.ts';
import type { Turn } from '../turns.ts';

/** A skill that a turn drew on. */
export interface SkillUse {
  skill: Skill;
  instructions: string;
  /** False when only part of the instructions was read. */
  whole: boolean;
  /** The id of the `read_file` call, if the model found the skill itself. */
  readId?: string;
}

/** Where everything was given up front, use shows only in a call of a skill's tool or a read of its files. */
export function skillUses({ events, states }: Pick<ThreadView, 'events' | 'states'>, turn: Turn): SkillUse[] {
  const uses: SkillUse[] = [];
  for (let index = turn.start; index < turn.end; index++) {
    const event = events[index]!;
    const { catalog, upFront, disclosed } = states[index]!;
    if (event.type === 'pin') {
      uses.push({
        skill: catalog.get(event.name)!,
        instructions: pinnedInstructions(event.text),
        whole: true,
      });
    }
    if (event.type !== 'tool-end') continue;
    const { read, used, text } = event.output;
    const skill = read && skillAt(catalog, read.path);
    if (skill) {
      const whole = read.firstLine === 1 && read.lastLine === read.totalLines;
      uses.push({ skill, instructions: instructionsOf(skill.path, text) ?? text, whole, readId: event.id });
    } else if (upFront) {
      const path = read?.path ?? used?.[0]?.path;
      const given =
        catalog.get(disclosed.get(event.name) ?? '') ??
        [...catalog.values()].find((other) => path?.startsWith(folderOf(other.path)));
      const instructions = given && upFront.get(given.path);
      if (instructions && !uses.some((use) => use.skill === given))
        uses.push({ skill: given, instructions, whole: true });
    }
  }
  return uses;
}
