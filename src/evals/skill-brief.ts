import { readText, type Files } from '../agent/files.ts';
import type { JsonObject } from '../agent/tool.ts';
import { keywordsOf } from '../models/offline/keywords.ts';
import { instructionsOf } from '../skills/parse.ts';
import type { Scan, Skill } from '../skills/skill.ts';

const INSTRUCTIONS_CHARS = 12_000;
const NEIGHBOURS = 15;

/** What a model needs in order to write for a skill: the skill, and those most easily mistaken for it. */
export async function briefOn(files: Files, { skills }: Scan, skill: Skill): Promise<JsonObject> {
  const own = keywordsOf(skill.description);
  const neighbours = skills
    .filter(({ name, hidden }) => name !== skill.name && !hidden)
    .map(({ name, description }) => ({
      entry: { name, description },
      shared: [...keywordsOf(description)].filter((word) => own.has(word)).length,
    }))
    .sort((a, b) => b.shared - a.shared);
  const instructions = instructionsOf(skill.path, (await readText(files, skill.path)) ?? '');
  return {
    skill: {
      name: skill.name,
      description: skill.description,
      instructions: instructions?.slice(0, INSTRUCTIONS_CHARS),
    },
    other_skills: neighbours.slice(0, NEIGHBOURS).map(({ entry }) => entry),
  };
}
