import { readFileSync } from 'node:fs';

export type Answer = { result: unknown } | { error: string } | { run: string };

export interface ToolConfig {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  /** The first case whose `when` matches the input answers, and otherwise `answer` does. */
  cases: { when: Record<string, unknown>; answer: Answer }[];
  answer: Answer;
}

/** `agent.json`. Globs are already worked out to tool names. */
export interface Config {
  format: 1;
  model: string;
  instructions: string;
  /** Folders of skills, below `files/`. Later sources win. */
  sources: string[];
  /** The tools that are offered without a skill. */
  always: string[];
  labels: Record<string, string[]>;
  /** The tools that each role may use. */
  roles: Record<string, string[]>;
  role?: string;
  tools: ToolConfig[];
}

export const config = JSON.parse(readFileSync(new URL('../agent.json', import.meta.url), 'utf8')) as Config;
