import type { CatalogDiff } from '../skills/catalog-diff.ts';
import type { Candidate } from '../skills/skill.ts';
import type { Access } from './access.ts';
import type { Failure, ModelSetup, Reply, ReplySource } from './model.ts';
import type { Disclosure, RefreshMode } from './settings.ts';
import type { ReadRange, ToolDefinition, ToolOutput } from './tool.ts';
import type { Wording } from './wording.ts';

/** Raise this, with a migration, whenever stored events would otherwise be misread. */
export const EVENT_FORMAT = 1;

export interface Setup extends Access {
  model: ModelSetup;
  role: string | null;
  disclosure: Disclosure;
  refresh: RefreshMode;
  instructions: string;
  wording: Wording;
}

export interface ToolRecord {
  definition: ToolDefinition;
  builtIn: boolean;
  path?: string;
}

export type DisclosureCause = 'read' | 'pin' | 'refresh' | 'settings' | 'eager';
export type Refusal = 'not-offered' | 'role' | 'invalid-input' | 'not-run';
export type TurnEnd = 'done' | 'failed' | 'stopped' | 'limit' | 'interrupted';

export interface ToolOutcome {
  name: string;
  output: ToolOutput;
  refusal?: Refusal;
}

export type EventData =
  | { type: 'start'; format: number }
  /** Only what differs from the setup so far, so that long values are stored once. */
  | { type: 'setup'; changes: Partial<Setup> }
  | { type: 'tools'; defined: ToolRecord[]; removed: string[] }
  | {
      type: 'scan';
      reason: 'first' | 'refresh';
      diff: CatalogDiff;
      leftOut: Pick<Candidate, 'path' | 'status' | 'reason'>[];
      /** With `refresh: append`, the message that tells the model what changed. The system prompt stays. */
      notice?: string;
      /** With `disclosure: eager`, the instructions that are new since the last scan, by path. */
      instructions?: [path: string, text: string][];
    }
  | { type: 'message'; text: string }
  | { type: 'pin'; name: string; text: string; read: ReadRange }
  | { type: 'pin-missed'; word: string; reason: string }
  | { type: 'disclose'; tools: string[]; skill: string; cause: DisclosureCause }
  | { type: 'withdraw'; tools: string[]; cause: 'role' | 'unbound' | 'undefined' }
  /** Entries of an active skill that gave the model no tool. */
  | { type: 'undisclosed'; skill: string; unresolved: string[]; denied: string[] }
  | { type: 'call-start'; source: ReplySource }
  | { type: 'call-end'; reply: Reply }
  | { type: 'call-failed'; failure: Failure }
  | ({ type: 'tool-end'; id: string } & ToolOutcome)
  /** The user tried a tool at the gate of a call. The model never hears of it. */
  | ({ type: 'probe'; call: number } & ToolOutcome)
  | { type: 'turn-end'; reason: TurnEnd; detail?: string };

export type ThreadEvent = EventData & { at: number };
export type EventOf<Type extends ThreadEvent['type']> = Extract<ThreadEvent, { type: Type }>;
