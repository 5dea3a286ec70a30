import pLimit from 'p-limit';
import { layersOf, type Layer, type Prompt } from '../agent/layers.ts';
import { layerTokens } from './tokens.ts';

/** The endpoint is rate limited, so a long prompt has only its largest layers counted. */
const MOST_LAYERS = 60;
const PARALLEL = 4;

const STUB: Layer = { slot: 'user', kind: 'conversation', title: '', text: '.' };

/** Each layer's tokens by the provider's count: a request with that layer, less the same request without it. */
export async function countLayers(
  prompt: Prompt,
  count: (prompt: Prompt) => Promise<number>,
): Promise<Map<Layer, number>> {
  const bare: Prompt = {
    ...prompt,
    tools: [],
    system: [],
    history: [STUB],
    length: 1,
    pending: [],
    stableFrom: 0,
  };
  // Any tool brings a fixed preamble, which belongs to none of them.
  const placeholder = {
    ...STUB,
    slot: 'tools',
    definition: { name: 'x', description: 'x', inputSchema: { type: 'object' } },
  } as const;
  const withTool: Prompt = { ...bare, tools: [placeholder] };
  const [textBase, toolBase] = await Promise.all([count(bare), count(withTool)]);

  const countLayer = async (layer: Layer): Promise<number> =>
    'definition' in layer
      ? (await count({ ...withTool, tools: [placeholder, { ...layer, slot: 'tools' }] })) - toolBase
      : (await count({ ...bare, history: [STUB, { ...STUB, text: layer.text }], length: 2 })) - textBase;

  const layers = layersOf(prompt)
    .filter((layer) => layer.text.trim() && !(layer.slot === 'result' && layer.output.media))
    .sort((a, b) => layerTokens(b) - layerTokens(a))
    .slice(0, MOST_LAYERS);
  return new Map(
    await pLimit(PARALLEL).map(layers, async (layer) => [layer, await countLayer(layer)] as const),
  );
}
