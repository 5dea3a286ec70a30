import fc from 'fast-check';
import { skillFile, workspaceOf } from './workspaces.ts';

export const TOOLS = ['search', 'transcript', 'calendar', 'crm_get', 'crm_update'];
export const ROLES = { rep: { deny: ['crm_update'] }, manager: {} };
const NAMES = ['alpha', 'beta', 'gamma'];

const skill = fc
  .record({
    source: fc.constantFrom('base', 'team'),
    name: fc.constantFrom(...NAMES),
    tools: fc.subarray([...TOOLS, 'crm', 'nothing']),
    edition: fc.nat(2),
  })
  .map(({ source, name, tools, edition }) => [
    `/skills/${source}/${name}/SKILL.md`,
    skillFile(name, { tools: tools.join(' '), description: `Does things DESC_${source}_${name}_${edition}` }),
  ]);

const toolCall = fc.oneof(
  { weight: 4, arbitrary: skill.map(([file_path]) => ['read_file', { file_path }]) },
  { weight: 1, arbitrary: skill.map(([file_path]) => ['read_file', { file_path, limit: 2 }]) },
  { weight: 5, arbitrary: fc.constantFrom(...TOOLS).map((name) => [name, { query: 'x' }]) },
  { weight: 1, arbitrary: fc.constant(['ls', { path: '/skills/team' }]) },
);

/** A workspace with layered sources, a label and roles, and turns that edit, refresh, pin, read and call. */
export const randomThread = fc
  .record({
    role: fc.constantFrom(...Object.keys(ROLES)),
    skills: fc.array(skill, { minLength: 2, maxLength: 6 }),
    turns: fc.array(
      fc.record({
        edits: fc.array(skill, { maxLength: 2 }).map(Object.fromEntries),
        refresh: fc.boolean(),
        message: fc.constantFrom('Go on', 'Go on', ...NAMES.map((name) => `/${name} go`)),
        replies: fc
          .array(fc.array(toolCall, { minLength: 1, maxLength: 3 }), { maxLength: 3 })
          .map((calls) => [...calls.map((call) => ({ call })), { say: 'Done.' }]),
      }),
      { minLength: 2, maxLength: 4 },
    ),
  })
  .map(({ role, skills, turns }) => ({
    role,
    turns,
    sources: ['/skills/base/', '/skills/team/'],
    contents(agent) {
      return workspaceOf({
        agent: { sources: this.sources, labels: { crm: ['crm_*'] }, roles: ROLES, role, ...agent },
        tools: TOOLS,
        files: Object.fromEntries(skills),
      });
    },
  }));

/** Plays turns through our harness or the peer. A refresh before the first message would only be an early scan. */
export async function playTurns(runner, turns) {
  for (const [index, { edits, refresh, message, replies }] of turns.entries()) {
    await runner.write(edits);
    if (refresh && index > 0) await runner.refresh();
    await runner.send(message, ...replies);
  }
}
