import type { Snapshot } from './snapshot.ts';

/** Why nothing may be sent, if that is so. A guess at what `agent.yaml` meant could widen access. */
export function findBlocker(
  { agentFile, settings }: Snapshot,
  role = settings.role,
): { message: string; line?: number } | undefined {
  const error = agentFile.problems.find(({ severity }) => severity === 'error');
  if (!agentFile.value) return { message: `agent.yaml cannot be read. ${error?.message}`, line: error?.line };
  if (role !== undefined && !settings.roles.has(role)) {
    return { message: `The role “${role}” is not one of the roles in agent.yaml.`, line: error?.line };
  }
}
