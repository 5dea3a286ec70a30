import { formatEntry, WORDING } from '../agent/wording.ts';
import type { Skill } from '../skills/skill.ts';
import { estimateTokens, sum, tokensOfBytes } from './tokens.ts';

const SAMPLE = 100;

/** About how many tokens these skills put in every system prompt. A large library is sampled. */
export function catalogTokens(skills: readonly Skill[], withInstructions = false): number {
  const listed = skills.filter(({ hidden }) => !hidden);
  const stride = Math.ceil(listed.length / SAMPLE);
  const sample = listed.filter((_, index) => index % stride === 0);
  const entries = estimateTokens(sample.map((skill) => formatEntry(WORDING.entry, skill)).join('\n'));
  const instructions = withInstructions ? tokensOfBytes(sum(listed.map(({ bodyBytes }) => bodyBytes))) : 0;
  return Math.round((entries * listed.length) / (sample.length || 1)) + instructions;
}
