import { readInBatches, type FileEntry, type Files } from '../agent/files.ts';
import { isWithin } from '../agent/reach.ts';
import { AGENT_FILE, DEFAULT_SETTINGS, type AgentSettings } from '../agent/settings.ts';
import type { ToolSpec } from '../agent/tool.ts';
import { parseSkillBytes } from '../skills/parse.ts';
import { isSkillFile } from '../skills/paths.ts';
import type { Parsed } from '../skills/problem.ts';
import { scanSkills } from '../skills/scan.ts';
import type { Scan, Skill } from '../skills/skill.ts';
import { decodeText } from '../skills/text.ts';
import { parseAgentFile } from '../workspace/agent-file.ts';
import { isToolFile, parseToolFile } from '../workspace/tool-file.ts';

/** What a workspace's files mean at one moment. Parts keep their identity while their files are unchanged. */
export interface Snapshot {
  entries: Files['entries'];
  agentFile: Parsed<AgentSettings>;
  /** The defaults, while `agent.yaml` is unreadable. */
  settings: AgentSettings;
  toolFiles: ReadonlyMap<string, Parsed<ToolSpec>>;
  scan: Scan;
}

const NO_AGENT_FILE = { value: DEFAULT_SETTINGS, problems: [] };

/** Parses each version of a file once. */
class ParsedFiles<Value> {
  #parsed: ReadonlyMap<string, Parsed<Value>> = new Map();
  #versions = new Map<string, string>();

  constructor(private readonly parse: (path: string, bytes: Uint8Array) => Parsed<Value>) {}

  async update(files: Files, entries: FileEntry[]): Promise<ReadonlyMap<string, Parsed<Value>>> {
    const stale = entries.filter(({ path, version }) => this.#versions.get(path) !== version);
    if (stale.length === 0 && entries.length === this.#parsed.size) return this.#parsed;
    const fresh = new Map<string, Parsed<Value>>();
    for await (const batch of readInBatches(files, stale)) {
      for (const { path, bytes } of batch) fresh.set(path, this.parse(path, bytes));
    }
    this.#parsed = new Map(entries.map(({ path }) => [path, fresh.get(path) ?? this.#parsed.get(path)!]));
    this.#versions = new Map(entries.map(({ path, version }) => [path, version]));
    return this.#parsed;
  }
}

export class SnapshotReader {
  readonly #agentFile = new ParsedFiles((_, bytes) => parseAgentFile(decodeText(bytes)));
  readonly #toolFiles = new ParsedFiles((path, bytes) => parseToolFile(path, decodeText(bytes)));
  readonly #skillFiles = new ParsedFiles(parseSkillBytes);
  #scanned?: { files: ReadonlyMap<string, Parsed<Skill>>; sources: string; scan: Scan };
  #latest?: { entries: Files['entries']; snapshot: Promise<Snapshot> };

  constructor(readonly files: Files) {}

  /** The snapshot of the files as they are now. It costs nothing while they are unchanged. */
  read(): Promise<Snapshot> {
    const { entries } = this.files;
    if (this.#latest?.entries !== entries) {
      const build = (): Promise<Snapshot> => this.#build(entries);
      this.#latest = { entries, snapshot: this.#latest?.snapshot.then(build, build) ?? build() };
    }
    return this.#latest.snapshot;
  }

  async #build(entries: Files['entries']): Promise<Snapshot> {
    const all = [...entries.values()];
    const where = (test: (path: string) => boolean): FileEntry[] => all.filter(({ path }) => test(path));
    const [agentFiles, toolFiles, skillFiles] = await Promise.all([
      this.#agentFile.update(
        this.files,
        where((path) => path === AGENT_FILE),
      ),
      this.#toolFiles.update(this.files, where(isToolFile)),
      this.#skillFiles.update(
        this.files,
        where((path) => isSkillFile(path) && isWithin(['/'], path)),
      ),
    ]);
    const agentFile = agentFiles.get(AGENT_FILE) ?? NO_AGENT_FILE;
    const settings = agentFile.value ?? DEFAULT_SETTINGS;
    const sources = settings.sources.join('\n');
    if (this.#scanned?.files !== skillFiles || this.#scanned.sources !== sources) {
      this.#scanned = { files: skillFiles, sources, scan: scanSkills(skillFiles, settings.sources) };
    }
    return { entries, agentFile, settings, toolFiles, scan: this.#scanned.scan };
  }
}
