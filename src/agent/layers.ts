import type { Skill } from '../skills/skill.ts';
import type { ModelSetup, Reply } from './model.ts';
import type { ToolDefinition, ToolOutput } from './tool.ts';

export const LAYER_KINDS = ['system', 'catalog', 'instructions', 'resource', 'tool', 'conversation'] as const;
export type LayerKind = (typeof LAYER_KINDS)[number];

/** One part of a request. `slot` says where an adapter puts it, and `kind` what it is to the user. */
export type Layer = {
  kind: LayerKind;
  title: string;
  text: string;
  /** The file that it came from. */
  path?: string;
} & (
  | { slot: 'tools' | 'addition'; definition: ToolDefinition }
  | { slot: 'removal'; name: string }
  | { slot: 'system'; skills?: readonly Skill[] }
  | { slot: 'user' }
  | { slot: 'reply'; reply: Reply; model: ModelSetup }
  | { slot: 'result'; id: string; output: ToolOutput }
);

export type LayerIn<Slot extends Layer['slot']> = Layer & { slot: Slot };

/** What one call shows the model. Calls share `history`, so keeping every prompt costs no more than the thread. */
export interface Prompt {
  model: ModelSetup;
  /** `tools` and `system` keep their identity from call to call while they are unchanged. */
  tools: readonly LayerIn<'tools'>[];
  system: readonly Layer[];
  /** Append-only. This prompt holds its first `length` layers. */
  history: readonly Layer[];
  length: number;
  /** Tool changes that follow the history, and join it only if this call is answered. */
  pending: readonly Layer[];
  /** Whether tool changes travel as messages. If not, those in the history are left out. */
  inline: boolean;
  /** Replies from this index of the history on were made with the same model, tools and system prompt. */
  stableFrom: number;
  /** The id of the last reply, for the API's cache diagnostics. */
  previousId?: string;
}

export const isToolChange = ({ slot }: Layer): boolean => slot === 'addition' || slot === 'removal';

export function messagesOf({ history, length, pending, inline }: Prompt): Layer[] {
  const layers = history.slice(0, length);
  return inline ? layers.concat(pending) : layers.filter((layer) => !isToolChange(layer));
}

/** Every layer, in the order in which the model and its cache see them. */
export const layersOf = (prompt: Prompt): Layer[] => [
  ...prompt.tools,
  ...prompt.system,
  ...messagesOf(prompt),
];

/** The tools that a model can tell are on offer from the prompt alone. */
export function toolsIn(prompt: Prompt): ToolDefinition[] {
  const tools = new Map<string, ToolDefinition>();
  for (const layer of layersOf(prompt)) {
    if (layer.slot === 'removal') tools.delete(layer.name);
    else if ('definition' in layer) tools.set(layer.definition.name, layer.definition);
  }
  return [...tools.values()];
}
