/** What a catalog knows of a skill: its frontmatter (level 1), and where the rest is. */
export interface Skill {
  name: string;
  description: string;
  /** The path of its `SKILL.md`. */
  path: string;
  /** The entries of `metadata.include_tools`: tool names or labels. */
  includeTools: string[];
  /** With `disable-model-invocation`, a skill is left out of the system prompt but can be pinned. */
  hidden: boolean;
  /** Where things stand in the file, counted from 1. `body` is the first line after the frontmatter. */
  lines: { name: number; description: number; includeTools?: number; body: number };
  /** The size of the instructions in UTF-8, for estimates that need not load them. */
  bodyBytes: number;
}

/** A `SKILL.md` that a scan came across, and what became of it. */
export interface Candidate {
  path: string;
  status: 'loaded' | 'shadowed' | 'skipped';
  /** Why it is not loaded. */
  reason?: string;
  skill?: Skill;
  /** How many errors and warnings the parser found. */
  problemCount: number;
}

export interface Scan {
  /** The loaded skills, sorted by name. */
  skills: Skill[];
  candidates: Candidate[];
}
