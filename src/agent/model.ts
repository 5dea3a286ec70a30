import type { Prompt } from './layers.ts';
import type { JsonObject } from './tool.ts';

export type Provider = 'anthropic' | 'openai';

/** Who really wrote a reply. All but `live` only borrow the wire format, cache rules and prices of a model. */
export type ReplySource = 'live' | 'offline' | 'scripted' | 'human';

/** What shapes a request for a model. It is kept in the thread, so that a past request is rebuilt exactly. */
export interface ModelSetup {
  id: string;
  provider: Provider;
  /** Unknown models get the plainest request, as compatible endpoints refuse fields they do not know. */
  known: boolean;
  maxTokens: number;
  thinks: boolean;
  /** What can be done to its tools in the middle of a conversation. */
  toolChanges: 'add-and-remove' | 'add' | 'none';
  /** Whether it caches only up to marks in a request, or any prefix that it has seen. */
  caching: 'marked' | 'automatic';
}

export interface ToolCall {
  type: 'call';
  id: string;
  name: string;
  input: JsonObject;
}

export type ReplyPart = ({ type: 'text' | 'thinking'; text: string } | ToolCall | { type: 'opaque' }) & {
  /** What only this provider understands and wants back verbatim, such as a signed thinking block. */
  native?: { provider: Provider; value: unknown };
};

/** `cut-short` keeps its text but runs nothing. `refused` keeps nothing. */
export type ReplyStop = 'done' | 'tool-use' | 'paused' | 'cut-short' | 'refused';

export interface Usage {
  /** Input that was neither read from the cache nor written to it. */
  uncached: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

export interface Reply {
  parts: ReplyPart[];
  stop: ReplyStop;
  /** Why it was cut short or refused, or anything else that the user should know of it. */
  note?: string;
  /** Set when another source stood in, as when a script hands over to the offline model. */
  source?: ReplySource;
  id?: string;
  usage?: Usage;
  /** The API's own word on why it missed the cache. */
  cacheMiss?: string;
  droppedThinking?: number;
  /** The API refused the thinking before this reply, so none of it is sent again. */
  thinkingRefused?: boolean;
}

export interface CallOptions {
  signal: AbortSignal;
  onText?: (delta: string) => void;
}

export interface Model {
  setup: ModelSetup;
  source: ReplySource;
  call(prompt: Prompt, options: CallOptions): Promise<Reply>;
  /** The provider's own count of a prompt's tokens, where it offers one. */
  countTokens?(prompt: Prompt): Promise<number>;
}

export type FailureKind =
  'key' | 'cors' | 'network' | 'rate-limit' | 'overloaded' | 'cut' | 'context' | 'request' | 'stopped';

export interface Failure {
  kind: FailureKind;
  /** In plain words, with what to do about it. */
  message: string;
  /** What the API itself said. */
  detail?: string;
}

export class ModelError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export const callsOf = (reply: Reply): ToolCall[] => reply.parts.filter((part) => part.type === 'call');

export const textOf = (reply: Reply, type: 'text' | 'thinking' = 'text'): string =>
  reply.parts
    .flatMap((part) => (part.type === type && 'text' in part && part.text.trim() ? [part.text] : []))
    .join('\n\n');

/** An empty reply stays out of the history, as no API takes one back. */
export const isEmpty = (reply: Reply): boolean =>
  reply.stop === 'paused' ? reply.parts.length === 0 : textOf(reply) === '' && callsOf(reply).length === 0;
