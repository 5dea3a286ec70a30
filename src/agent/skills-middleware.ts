import { countChanges, diffCatalog } from '../skills/catalog-diff.ts';
import { instructionsOf } from '../skills/parse.ts';
import { decodeText, splitLines } from '../skills/text.ts';
import { recordAgent, type Agent } from './agent.ts';
import { planDisclosure } from './disclosure.ts';
import { readText } from './files.ts';
import type { Thread } from './thread.ts';
import { formatNotice, formatPin } from './wording.ts';

/** Runs before every call: keeps the thread's catalog and disclosed tools in step with the rules. */
export async function applySkills(thread: Thread, agent: Agent, refresh = false): Promise<void> {
  // Reads and pins are settled first, so that each disclosure names its true cause.
  if (thread.state.scan) disclose(thread);
  const before = thread.events.length;
  recordAgent(thread, agent);
  const eager = agent.settings.disclosure === 'eager';
  const scans = refresh || !thread.state.scan || eager !== Boolean(thread.state.upFront);
  if (scans) await scan(thread, agent, eager);
  if (thread.events.length > before) disclose(thread, scans ? 'refresh' : 'settings');
}

function disclose(thread: Thread, change?: 'refresh' | 'settings'): void {
  for (const event of planDisclosure(thread.state, change)) thread.append(event);
}

async function scan(thread: Thread, agent: Agent, eager: boolean): Promise<void> {
  const { state } = thread;
  const diff = diffCatalog(state.catalog, agent.scan.skills);
  const leftOut = agent.scan.candidates
    .filter(({ status }) => status !== 'loaded')
    .map(({ path, status, reason }) => ({ path, status, reason }));
  // Until a call has seen the system prompt, there is no cache to keep.
  const appends = agent.settings.refresh === 'append' && !eager && !state.upFront && thread.calls.length > 0;
  thread.append({
    type: 'scan',
    reason: state.scan ? 'refresh' : 'first',
    diff,
    leftOut,
    ...(appends && { notice: (countChanges(diff) > 0 && formatNotice(diff)) || '' }),
    ...(eager && { instructions: await newInstructions(thread, agent) }),
  });
}

async function newInstructions({ state }: Thread, { scan, files }: Agent): Promise<[string, string][]> {
  const entries = scan.skills
    .filter(({ hidden }) => !hidden)
    .flatMap(({ path }) => files.entries.get(path) ?? []);
  const contents = await files.readVersions(entries.map(({ version }) => version));
  return entries
    .map(({ path }, index): [string, string] => [
      path,
      instructionsOf(path, decodeText(contents[index]!)) ?? '',
    ])
    .filter(([path, text]) => state.upFront?.get(path) !== text);
}

/** Puts a skill's current instructions in the thread, or says why it cannot. */
export async function pinSkill(thread: Thread, agent: Agent, name: string): Promise<void> {
  const miss = (reason: string): void => thread.append({ type: 'pin-missed', word: name, reason });
  const skill = thread.state.catalog.get(name);
  if (!skill) {
    const isNew = agent.scan.skills.some((candidate) => candidate.name === name);
    return miss(
      isNew
        ? 'That skill is newer than this thread’s catalog. Refresh skills, then pin it.'
        : 'No skill in this thread’s catalog has that name.',
    );
  }
  const entry = agent.files.entries.get(skill.path);
  const text = await readText(agent.files, skill.path);
  if (!entry || text === undefined) return miss(`${skill.path} no longer exists.`);
  const instructions = instructionsOf(skill.path, text);
  if (instructions === undefined) return miss(`The frontmatter of ${skill.path} can no longer be read.`);
  const totalLines = splitLines(text).length;
  const read = { path: skill.path, version: entry.version, firstLine: 1, lastLine: totalLines, totalLines };
  thread.append({ type: 'pin', name, text: formatPin(skill, instructions), read });
}
