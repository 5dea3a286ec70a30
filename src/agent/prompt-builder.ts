import type { Catalog } from '../skills/catalog-diff.ts';
import { compareText, plural } from '../skills/text.ts';
import type { Setup, ToolRecord } from './events.ts';
import { isToolChange, type Layer, type LayerIn, type Prompt } from './layers.ts';
import { AGENT_FILE } from './settings.ts';
import type { ThreadState } from './thread-state.ts';
import { formatEntry } from './wording.ts';

export const formatDefinition = ({ definition }: Pick<ToolRecord, 'definition'>): string =>
  JSON.stringify({
    name: definition.name,
    description: definition.description,
    input_schema: definition.inputSchema,
  });

function toolLayer<Slot extends 'tools' | 'addition'>(slot: Slot, tool: ToolRecord): LayerIn<Slot> {
  const { definition, path, builtIn } = tool;
  return {
    slot,
    kind: builtIn ? 'system' : 'tool',
    title: definition.name,
    text: formatDefinition(tool),
    definition,
    path,
  };
}

/** The tools that a call is offered: those that are always there, then the disclosed ones by name. */
export function offeredTools({ setup, tools, disclosed }: ThreadState): {
  always: ToolRecord[];
  bound: ToolRecord[];
} {
  const named = (names: string[]): ToolRecord[] =>
    names.filter((name) => !setup?.denied.includes(name)).flatMap((name) => tools.get(name) ?? []);
  return {
    always: [...[...tools.values()].filter(({ builtIn }) => builtIn), ...named(setup?.always ?? [])],
    bound: named([...disclosed.keys()].filter((name) => !setup?.always.includes(name)).sort(compareText)),
  };
}

function systemLayers(
  { instructions, wording }: Setup,
  listed: Catalog,
  upFront: ThreadState['upFront'],
): Layer[] {
  const skills = [...listed.values()]
    .filter(({ hidden }) => !hidden)
    .sort((a, b) => compareText(a.name, b.name));
  const count = plural(skills.length, 'skill');
  const template = upFront ? wording.eagerEntry : wording.entry;
  const text = skills
    .map((skill) => formatEntry(template, skill, upFront?.get(skill.path)))
    .join(upFront ? '\n\n' : '\n');
  const layers: Layer[] = [
    { slot: 'system', kind: 'system', title: 'Agent instructions', text: instructions, path: AGENT_FILE },
    {
      slot: 'system',
      kind: 'system',
      title: 'How to use skills',
      text: upFront ? wording.eagerPreamble : wording.preamble,
    },
    upFront
      ? { slot: 'system', kind: 'instructions', title: `${count} in full`, text, skills }
      : { slot: 'system', kind: 'catalog', title: `Catalog of ${count}`, text, skills },
  ];
  return layers.filter((layer) => layer.text.trim() !== '');
}

const sameText = (a: readonly Layer[], b: readonly Layer[]): boolean =>
  a.length === b.length && a.every((layer, index) => layer.text === b[index]?.text);

/** Builds each call's prompt from the last, so that what the model has answered stays byte for byte. */
export class PromptBuilder {
  readonly history: Layer[] = [];
  /** The last word that the history has on each tool: its definition, or `null` once removed. */
  readonly #announced = new Map<string, string | null>();
  #last?: { prompt: Prompt; state: ThreadState };
  #previousId?: string;

  build(state: ThreadState): Prompt {
    const setup = state.setup!;
    const last = this.#last;
    const { always, bound } = offeredTools(state);
    const pending = this.#toolChanges(always, bound);
    const inline = setup.disclosure === 'progressive' && this.#canCarry(setup, pending, always);

    const listedTools = (inline ? always : [...always, ...bound]).map((tool) => toolLayer('tools', tool));
    const tools = last && sameText(last.prompt.tools, listedTools) ? last.prompt.tools : listedTools;
    const system = this.#system(state);
    const before = last?.prompt;
    const stable = before?.tools === tools && before.system === system && before.inline === inline;
    const prompt: Prompt = {
      model: setup.model,
      tools,
      system,
      history: this.history,
      length: this.history.length,
      pending: inline ? pending : [],
      inline,
      stableFrom: stable && before.model.id === setup.model.id ? before.stableFrom : this.history.length,
      previousId: this.#previousId,
    };
    this.#last = { prompt, state };
    return prompt;
  }

  /** Fixes a prompt's tool changes in the history, in front of the reply to them. */
  answer(prompt: Prompt, reply: LayerIn<'reply'>): void {
    for (const layer of prompt.pending)
      this.#announced.set(layer.title, layer.slot === 'removal' ? null : layer.text);
    this.history.push(...prompt.pending, reply);
    this.#previousId = reply.reply.id;
  }

  #system({ setup, listed, upFront }: ThreadState): readonly Layer[] {
    const last = this.#last;
    if (
      last &&
      last.state.setup === setup &&
      last.state.listed === listed &&
      last.state.upFront === upFront
    ) {
      return last.prompt.system;
    }
    const layers = systemLayers(setup!, listed, upFront);
    return last && sameText(last.prompt.system, layers) ? last.prompt.system : layers;
  }

  #toolChanges(always: ToolRecord[], bound: ToolRecord[]): Layer[] {
    const inHistory = always.filter(({ definition }) => this.#announced.has(definition.name));
    const additions = [...inHistory, ...bound].map((tool) => toolLayer('addition', tool));
    const wanted = new Set(additions.map(({ title }) => title));
    const removals = [...this.#announced]
      .filter(([name, text]) => text !== null && !wanted.has(name))
      .map(([name]): Layer => ({
        slot: 'removal',
        kind: 'tool',
        title: name,
        name,
        text: `Removed: ${name}`,
      }));
    return [...removals, ...additions.filter(({ title, text }) => this.#announced.get(title) !== text)];
  }

  #canCarry({ model }: Setup, pending: Layer[], always: ToolRecord[]): boolean {
    if (model.toolChanges !== 'add') return model.toolChanges === 'add-and-remove';
    // A model that only takes additions needs the tool list once any tool has been removed, redefined or listed.
    const names = [...this.history.filter(isToolChange), ...pending].map(({ title }) => title);
    names.push(...always.map(({ definition }) => definition.name));
    return new Set(names).size === names.length;
  }
}
