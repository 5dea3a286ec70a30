import fc from 'fast-check';
import { skillFile, workspaceOf } from '../support/workspaces.ts';

const WORDS =
  `account agenda archive budget chart check customer deadline draft estimate figure forecast invoice ledger
  meeting note order plan price quarter record release report review route schedule summary supplier ticket update`.split(
    /\s+/,
  );
const SENTENCES = fc.sample(fc.array(fc.constantFrom(...WORDS), { minLength: 8, maxLength: 12 }), {
  seed: 1,
  numRuns: 997,
});

export const prose = (sentences: number, from = 0) =>
  Array.from(
    { length: sentences },
    (_, index) => `The ${SENTENCES[(from * 31 + index) % SENTENCES.length].join(' ')}.`,
  ).join('\n');

/** About 6 kB. */
export const benchSkill = (index: number, edition = 0) =>
  skillFile(`skill-${index}`, {
    tools: `tool_${index % 5}`,
    description: prose(2, index + edition).replace('\n', ' '),
    body: prose(76, index),
  });

export const library = (skills: number, agent = {}) =>
  workspaceOf({
    agent,
    tools: [0, 1, 2, 3, 4].map((index) => `tool_${index}`),
    files: Object.fromEntries(
      Array.from({ length: skills }, (_, index) => [`/skills/skill-${index}/SKILL.md`, benchSkill(index)]),
    ),
  });
