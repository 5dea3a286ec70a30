import type { ModelSetup } from '../../agent/model.ts';
import { EMPTY_STATE, type ThreadState } from '../../agent/thread-state.ts';
import { folderOf } from '../../skills/paths.ts';
import type { Skill } from '../../skills/skill.ts';
import { heldBack } from '../held-back.ts';
import type { BilledCall } from '../ledger.ts';
import type { ThreadView } from '../thread-view.ts';
import { layerTokens, sizesBy, sum, type Sizes } from '../tokens.ts';
import { blocksOf, newLayers, type Block } from './blocks.ts';
import { GrowingPrompt } from './growing-prompt.ts';
import { cardOf, pathsIn, type Card, type Moment } from './shelf.ts';

/** A message, or a call that has ended. */
export type Remark = { event: number } & ({ text: string } | { call: BilledCall });

/** Everything that the stage draws at one moment of a thread. */
export interface Scene {
  cards: Card[];
  skillCount: number;
  blocks: Block[];
  sizes: Sizes;
  total: number;
  heldBack: number;
  /** The size of the thread's largest prompt, which blocks are drawn in proportion to. */
  largest: number;
  remarks: Remark[];
  model?: ModelSetup;
  /** The calls so far. */
  calls: readonly BilledCall[];
  /** Set when the moment is a call, so that the prompt is exactly what the model read. */
  call?: BilledCall;
}

const MOST_CARDS = 4;
const MOST_REMARKS = 8;

export class Scenes {
  readonly #prompt: GrowingPrompt;
  readonly #firstScanned: ThreadState;

  /** `paths` are the workspace's files, so that resources show before they are read. */
  constructor(
    readonly view: ThreadView,
    private readonly paths: readonly string[] = [],
  ) {
    this.#prompt = new GrowingPrompt(view);
    this.#firstScanned = view.states.find(({ scan }) => scan) ?? EMPTY_STATE;
  }

  /** The scene after `length` events. Whatever came after the first `since` is marked as new. */
  at(length: number, since = length): Scene {
    const { events, states, calls } = this.view;
    const state = states[length - 1] ?? EMPTY_STATE;
    // The library is there before the thread has scanned it.
    const stocked = state.scan ? state : { ...this.#firstScanned, upFront: undefined };
    const layers = this.#prompt.layersAt(length);
    const fresh = newLayers(layers, since === length ? layers : this.#prompt.layersAt(since));
    const moment = { state: stocked, before: states[since - 1] ?? EMPTY_STATE, layers, fresh };

    const latest = this.#prompt.callAt(length);
    const call = events[length - 1]?.type.startsWith('call-') ? latest : undefined;
    const { scale = 1 } = call ?? calls[latest?.number ?? 0] ?? latest ?? {};
    const sizes = sizesBy(() => 0);
    for (const layer of layers) sizes[layer.kind] += layerTokens(layer) * scale;
    return {
      cards: this.#skillsInView(moment).map((skill) => cardOf(skill, moment, this.paths)),
      skillCount: stocked.catalog.size,
      blocks: blocksOf(layers, fresh, scale),
      sizes,
      total: call?.total ?? Math.round(sum(Object.values(sizes))),
      heldBack: sum(heldBack(stocked).map(({ tokens }) => tokens)),
      largest: calls.reduce((most, { total }) => Math.max(most, total), 1),
      remarks: this.#remarksAt(length),
      model: stocked.setup?.model,
      calls: calls.slice(0, latest?.number ?? 0),
      call,
    };
  }

  /** Of a large library, the skills that the thread uses come first, a page at a time. */
  #skillsInView({ state, layers, fresh }: Moment): Skill[] {
    const skills = [...state.catalog.values()];
    if (skills.length <= MOST_CARDS) return skills;
    const byFolder = new Map(skills.map((skill) => [folderOf(skill.path), skill]));
    const ownerOf = (path: string): Skill[] => {
      const folder = folderOf(path);
      if (byFolder.has(folder)) return [byFolder.get(folder)!];
      return folder.length > 1 && folder !== path ? ownerOf(folder) : [];
    };
    const ordered = [...new Set([...[...this.view.state.active.keys()].flatMap(ownerOf), ...skills])];
    const tool = [...fresh].findLast(({ kind }) => kind === 'tool');
    const current =
      state.catalog.get(state.disclosed.get(tool?.title ?? '') ?? '') ??
      layers.flatMap(pathsIn).flatMap(ownerOf).at(-1);
    const page = current ? Math.floor(ordered.indexOf(current) / MOST_CARDS) : 0;
    const start = Math.min(page * MOST_CARDS, ordered.length - MOST_CARDS);
    return ordered.slice(start, start + MOST_CARDS);
  }

  #remarksAt(length: number): Remark[] {
    const remarks: Remark[] = [];
    for (let event = length - 1; event >= 0 && remarks.length < MOST_REMARKS; event--) {
      const data = this.view.events[event]!;
      if (data.type === 'message') remarks.unshift({ event, text: data.text });
      else if (data.type === 'call-end' || data.type === 'call-failed')
        remarks.unshift({ event, call: this.#prompt.callAt(event + 1)! });
    }
    return remarks;
  }
}
