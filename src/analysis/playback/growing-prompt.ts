import type { ThreadEvent } from '../../agent/events.ts';
import { isToolChange, layersOf, type Layer } from '../../agent/layers.ts';
import { isEmpty } from '../../agent/model.ts';
import { PromptBuilder } from '../../agent/prompt-builder.ts';
import type { BilledCall } from '../ledger.ts';
import type { ThreadView } from '../thread-view.ts';

const addsLayer = (event: ThreadEvent): boolean =>
  event.type === 'scan' ? Boolean(event.notice) : ['message', 'pin', 'tool-end'].includes(event.type);

/** A thread keeps a prompt for each call. Playback also needs it between calls, as each part arrives. */
export class GrowingPrompt {
  /** After each event: the latest call, and the length of the history. */
  readonly #marks: { call?: BilledCall; length: number }[] = [];
  readonly #heads = new PromptBuilder();

  constructor(private readonly view: ThreadView) {
    let call: BilledCall | undefined;
    let length = 0;
    for (const event of view.events) {
      if (event.type === 'call-start') call = view.calls[call?.number ?? 0];
      if (event.type === 'call-end' && !isEmpty(event.reply)) length += call!.prompt.pending.length + 1;
      if (addsLayer(event)) length++;
      this.#marks.push({ call, length });
    }
  }

  /** The last call that starts within the first `length` events. */
  callAt(length: number): BilledCall | undefined {
    return this.#marks[length - 1]?.call;
  }

  /** During a call, exactly its prompt. Otherwise, what a call made after `length` events would be shown. */
  layersAt(length: number): Layer[] {
    const { events, states, calls } = this.view;
    const state = states[length - 1];
    if (!state?.setup) return [];
    if (events[length - 1]!.type.startsWith('call-')) return layersOf(this.callAt(length)!.prompt);

    const head = this.#heads.build(state);
    const history = calls[0]?.prompt.history.slice(0, this.#marks[length - 1]!.length) ?? [];
    const announced = new Map(history.filter(isToolChange).map(({ title, text }) => [title, text]));
    const pending = head.pending.filter(({ title, text }) => announced.get(title) !== text);
    return layersOf({ ...head, history, length: history.length, pending });
  }
}
