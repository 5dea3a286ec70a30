import { baseName, folderOf, isSkillFile } from '../skills/paths.ts';
import { EVENT_FORMAT, type EventData, type EventOf, type ThreadEvent } from './events.ts';
import { SCRATCH } from './files.ts';
import type { Layer, LayerIn, Prompt } from './layers.ts';
import {
  callsOf,
  isEmpty,
  type Failure,
  type ModelSetup,
  type Reply,
  type ReplySource,
  type ToolCall,
} from './model.ts';
import { PromptBuilder } from './prompt-builder.ts';
import { EMPTY_STATE, nextState, type ThreadState } from './thread-state.ts';

/** One model call. It is replaced, not changed, when its outcome arrives. */
export interface Call {
  /** Counted from 1. */
  number: number;
  /** The index of its `call-start` event. */
  event: number;
  at: number;
  source: ReplySource;
  state: ThreadState;
  prompt: Prompt;
  reply?: Reply;
  failure?: Failure;
}

function replyLayer(reply: Reply, model: ModelSetup): LayerIn<'reply'> {
  const text = reply.parts
    .map((part) =>
      'text' in part ? part.text : part.type === 'call' ? `${part.name} ${JSON.stringify(part.input)}` : '',
    )
    .filter(Boolean)
    .join('\n');
  const names = callsOf(reply).map(({ name }) => name);
  const title = names.length > 0 ? `Model calls ${names.join(', ')}` : 'Model replies';
  return { slot: 'reply', kind: 'conversation', title, text, reply, model };
}

function resultLayer({ id, name, output }: EventOf<'tool-end'>): Layer {
  const result = { slot: 'result', id, output, text: output.text } as const;
  const path = output.read?.path;
  if (path && isSkillFile(path))
    return { ...result, kind: 'instructions', title: baseName(folderOf(path)), path };
  if (path && !path.startsWith(SCRATCH)) return { ...result, kind: 'resource', title: baseName(path), path };
  const script = output.used?.find((file) => !file.path.startsWith(SCRATCH));
  if (script) return { ...result, kind: 'resource', title: `Output of ${baseName(script.path)}` };
  return { ...result, kind: 'conversation', title: `Result of ${name}` };
}

/**
 * An append-only list of events, with what follows from them. Nothing else feeds it, so
 * `new Thread(events.slice(0, n))` is the thread exactly as it was after `n` events.
 */
export class Thread {
  readonly events: ThreadEvent[] = [];
  readonly calls: Call[] = [];
  /** The state after each event. */
  readonly states: ThreadState[] = [];
  state: ThreadState = EMPTY_STATE;
  /** Tool calls of the last reply that have no result yet. */
  unanswered: readonly ToolCall[] = [];
  /** True from a message or call until its turn ends. */
  inTurn = false;
  onAppend?: () => void;
  readonly #prompts = new PromptBuilder();

  constructor(
    events: readonly ThreadEvent[] = [],
    private readonly now: () => number = Date.now,
  ) {
    for (const event of events) this.accept(event);
  }

  append(data: EventData): void {
    if (this.events.length === 0) this.accept({ type: 'start', format: EVENT_FORMAT, at: this.now() });
    this.accept({ ...data, at: this.now() });
    this.onAppend?.();
  }

  /** The reply that the history ends in, if nothing has followed it. */
  get finalReply(): Reply | undefined {
    const last = this.#prompts.history.at(-1);
    return last?.slot === 'reply' ? last.reply : undefined;
  }

  /** Takes in an event that happened earlier or elsewhere. */
  accept(event: ThreadEvent): void {
    if (event.type === 'start' && event.format > EVENT_FORMAT) {
      throw new Error('This thread was saved by a newer Skillscope. Reload the page to update.');
    }
    this.state = nextState(this.state, event);
    const { history } = this.#prompts;
    switch (event.type) {
      case 'scan':
        if (event.notice)
          history.push({ slot: 'user', kind: 'catalog', title: 'Catalog update', text: event.notice });
        break;
      case 'message':
        history.push({ slot: 'user', kind: 'conversation', title: 'Your message', text: event.text });
        this.inTurn = true;
        break;
      case 'pin': {
        const { name, text, read } = event;
        history.push({
          slot: 'user',
          kind: 'instructions',
          title: `${name} (pinned)`,
          text,
          path: read.path,
        });
        break;
      }
      case 'call-start': {
        const { state, calls } = this;
        const prompt = this.#prompts.build(state);
        calls.push({
          number: calls.length + 1,
          event: this.events.length,
          at: event.at,
          source: event.source,
          state,
          prompt,
        });
        this.inTurn = true;
        break;
      }
      case 'call-end': {
        const { reply } = event;
        const call = this.calls.pop()!;
        this.calls.push({ ...call, reply, source: reply.source ?? call.source });
        if (!isEmpty(reply)) this.#prompts.answer(call.prompt, replyLayer(reply, call.prompt.model));
        this.unanswered = callsOf(reply);
        break;
      }
      case 'call-failed':
        this.calls.push({ ...this.calls.pop()!, failure: event.failure });
        break;
      case 'tool-end':
        history.push(resultLayer(event));
        this.unanswered = this.unanswered.filter(({ id }) => id !== event.id);
        break;
      case 'turn-end':
        this.inTurn = false;
    }
    this.events.push(event);
    this.states.push(this.state);
  }
}
