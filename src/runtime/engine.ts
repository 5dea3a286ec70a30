// All that runs a turn. Showing a thread needs none of it, so the page loads it after the first screen.
export { runThroughGate } from '../agent/gate.ts';
export { runTurn } from '../agent/loop.ts';
export { applySkills } from '../agent/skills-middleware.ts';
export { agentLoader } from './assemble.ts';
export { sendMessage } from './send.ts';
