import type { Agent, Host } from '../agent/agent.ts';
import type { ThreadEvent } from '../agent/events.ts';
import type { FileEntry, Files } from '../agent/files.ts';
import { MemoryFiles } from '../agent/memory-files.ts';
import type { Model } from '../agent/model.ts';
import { isWithin, restrictFiles } from '../agent/reach.ts';
import { applySkills } from '../agent/skills-middleware.ts';
import { Thread } from '../agent/thread.ts';
import type { Permission, Tool } from '../agent/tool.ts';
import { assembleAgent } from '../runtime/assemble.ts';
import type { Snapshot } from '../runtime/snapshot.ts';
import { folderOf } from '../skills/paths.ts';
import type { Test } from './suite.ts';
import { TASKS_FILE } from './test-files.ts';

/** A query needs only the start of an answer, and a low limit leaves more room under the cap. */
export const QUERY_REPLY_TOKENS = 4096;

/** One thread of a test: one of a query's repeats, a task, or an eval with or without its skill. */
export interface Trial {
  key: string;
  test: Test;
  withoutSkill?: boolean;
}

/** The events before the first message. They hold the catalog, so trials share them. */
export interface Opening {
  id: string;
  events: readonly ThreadEvent[];
}

export interface BedOptions {
  /** The tools of MCP servers. They are offered as usual, but run only if `allow` says so. */
  extraTools?: readonly Tool[];
  allow?: readonly Permission['kind'][];
}

/** Without what would tell the agent the right answers. A skill that is itself named `evals` stays. */
function withoutTests({ entries, scan }: Snapshot): Map<string, FileEntry> {
  const evalsFolders = (path: string): string[] =>
    [...path.matchAll(/\/evals(?=\/)/gi)].map(({ index }) => path.slice(0, index + '/evals/'.length));
  const needed = new Set(scan.skills.flatMap(({ path }) => evalsFolders(path)));
  const isVisible = (path: string): boolean =>
    path.toLowerCase() !== TASKS_FILE && evalsFolders(path).every((folder) => needed.has(folder));
  return new Map([...entries].filter(([path]) => isVisible(path)));
}

const heldBack = (tool: Tool): Tool => ({
  ...tool,
  run: () => Promise.resolve({ text: 'Not run: this test run may not use MCP tools.', isError: true }),
});

/** Sets up trials on one snapshot. Each gets a thread of its own, and files that never write through. */
export class TestBed {
  readonly #visible: Map<string, FileEntry>;
  readonly #variants = new Map<string, Promise<{ agent: Agent; opening: Opening }>>();

  constructor(
    private readonly files: Files,
    private readonly snapshot: Snapshot,
    private readonly model: Model,
    private readonly options: BedOptions = {},
  ) {
    this.#visible = withoutTests(snapshot);
  }

  async open(trial: Trial): Promise<{ thread: Thread; opening: Opening; host: Omit<Host, 'signal'> }> {
    const { test, withoutSkill } = trial;
    const role = test.kind === 'task' ? test.role : undefined;
    const without = withoutSkill && test.kind === 'eval' ? test.skill : undefined;
    const key = JSON.stringify([test.kind === 'query', role, without]);
    if (!this.#variants.has(key)) this.#variants.set(key, this.#prepare(test.kind, role, without));
    const { agent, opening } = await this.#variants.get(key)!;

    const inputs = (test.kind === 'query' ? [] : test.files).map((path): [string, FileEntry] => {
      const entry = this.snapshot.entries.get(path);
      if (!entry) throw new Error(`The input file ${path} does not exist.`);
      if (!isWithin(agent.reach, path))
        throw new Error(`The input file ${path} is out of reach. Move it into ${agent.reach.join(' or ')}.`);
      return [path, entry];
    });
    const entries = inputs.length > 0 ? new Map([...agent.files.entries, ...inputs]) : agent.files.entries;
    const own = { ...agent, files: restrictFiles(new MemoryFiles(this.files, entries), agent.reach) };
    return {
      thread: new Thread(opening.events),
      opening,
      host: {
        loadAgent: () => Promise.resolve(own),
        ask: ({ kind }) => Promise.resolve(this.options.allow?.includes(kind) ?? false),
      },
    };
  }

  async #prepare(
    kind: Test['kind'],
    role?: string,
    without?: string,
  ): Promise<{ agent: Agent; opening: Opening }> {
    const { extraTools = [], allow = [] } = this.options;
    let { settings, scan } = this.snapshot;
    let { model } = this;
    let entries = this.#visible;
    if (kind === 'query') {
      const maxTokens = Math.min(model.setup.maxTokens, QUERY_REPLY_TOKENS);
      model = { ...model, setup: { ...model.setup, maxTokens } };
      // With everything given up front, there would be no read to look for.
      if (settings.disclosure === 'eager') settings = { ...settings, disclosure: 'progressive' };
    }
    if (without) {
      // Copies that the skill shadows go too, or the agent could find those.
      const copies = scan.candidates.filter(({ skill }) => skill?.name === without);
      const folders = copies.map(({ path }) => folderOf(path));
      entries = new Map([...entries].filter(([path]) => !folders.some((folder) => path.startsWith(folder))));
      scan = {
        skills: scan.skills.filter(({ name }) => name !== without),
        candidates: scan.candidates.filter((candidate) => !copies.includes(candidate)),
      };
    }
    const agent = await assembleAgent(
      { ...this.snapshot, settings, scan },
      new MemoryFiles(this.files, entries),
      {
        connect: () => model,
        role,
        extraTools: allow.includes('mcp') ? extraTools : extraTools.map(heldBack),
      },
    );
    const thread = new Thread();
    await applySkills(thread, agent);
    return { agent, opening: { id: crypto.randomUUID(), events: thread.events } };
  }
}
