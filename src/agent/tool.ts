import type { Files, Revision } from './files.ts';

export type JsonObject = Record<string, unknown>;

export interface ToolDefinition {
  name: string;
  description: string;
  inputSchema: JsonObject;
}

/** An image or a PDF, for the model to look at. */
export interface Media {
  mediaType: string;
  base64: string;
}

/** The lines of a file that reached the model, counted from 1. */
export interface ReadRange {
  path: string;
  version: string;
  firstLine: number;
  lastLine: number;
  totalLines: number;
}

export interface ToolOutput {
  /** What the model is told. The other fields, but for `media`, are for the timeline. */
  text: string;
  isError?: boolean;
  media?: Media;
  read?: ReadRange;
  revisions?: Revision[];
  /** Files that a command ran or opened. Their bytes stayed out of the prompt. */
  used?: { path: string; size: number }[];
}

/** Something with real effects, which the user must allow first. */
export type Permission =
  | { kind: 'mcp'; server: string; tool: string; input: JsonObject }
  | { kind: 'packages'; names: string[]; origin: string };

export interface ToolContext {
  /** Only what the agent may reach: the sources and `/scratch/`. Commits elsewhere are refused. */
  files: Files;
  /** The folders that `files` covers, each with its final slash. */
  reach: readonly string[];
  signal: AbortSignal;
  ask(permission: Permission): Promise<boolean>;
}

export interface Tool {
  definition: ToolDefinition;
  /** The workspace file that defines it, if one does. */
  path?: string;
  /** A label that it carries of itself: the name of its MCP server. */
  label?: string;
  /** Input has been checked against the schema. A thrown error reaches the model as an error result. */
  run(input: JsonObject, context: ToolContext): Promise<ToolOutput>;
}

export type ToolAnswer = { result: unknown } | { error: string } | { run: string };

/** A file in `/tools/`. The first case whose `when` matches the input answers, and otherwise `answer` does. */
export interface ToolSpec {
  definition: ToolDefinition;
  path: string;
  cases: { when: JsonObject; answer: ToolAnswer }[];
  answer: ToolAnswer;
}

export const BUILT_IN_TOOLS = [
  'ls',
  'read_file',
  'write_file',
  'edit_file',
  'delete',
  'glob',
  'grep',
  'execute',
];
