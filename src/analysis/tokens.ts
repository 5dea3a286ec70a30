import { estimateTokenCount } from 'tokenx';
import { isToolChange, LAYER_KINDS, type Layer, type LayerKind, type Prompt } from '../agent/layers.ts';

const SAMPLES = 12;
const SAMPLE_CHARS = 1000;
const FRAMING_TOKENS = 4;
const MEDIA_TOKENS = 1500;

/** An estimate. Long text is sampled evenly, so that no text costs more than about a millisecond. */
export function estimateTokens(text: string): number {
  if (text.length <= SAMPLES * SAMPLE_CHARS) return estimateTokenCount(text);
  const stride = Math.floor(text.length / SAMPLES);
  const sample = Array.from({ length: SAMPLES }, (_, index) =>
    text.slice(index * stride, index * stride + SAMPLE_CHARS),
  ).join('');
  return Math.round((estimateTokenCount(sample) * text.length) / sample.length);
}

/** A rougher estimate, for text that has not been loaded. */
export const tokensOfBytes = (bytes: number): number => Math.ceil(bytes / 4);

const counted = new WeakMap<Layer, number>();

export function layerTokens(layer: Layer): number {
  let tokens = counted.get(layer);
  if (tokens === undefined) {
    tokens =
      estimateTokens(layer.text) +
      FRAMING_TOKENS +
      (layer.slot === 'result' && layer.output.media ? MEDIA_TOKENS : 0);
    counted.set(layer, tokens);
  }
  return tokens;
}

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
export const tokensIn = (layers: readonly Layer[]): number => sum(layers.map(layerTokens));

export type Sizes = Record<LayerKind, number>;

export const sizesBy = (size: (kind: LayerKind) => number): Sizes =>
  Object.fromEntries(LAYER_KINDS.map((kind) => [kind, size(kind)])) as Sizes;

type RunningTotal = Sizes & { toolChanges: number };
const runningTotals = new WeakMap<readonly Layer[], RunningTotal[]>();

/** Running totals over the shared history make each call's size cost nothing like its length. */
function historySizes({ history, length }: Prompt): RunningTotal {
  const totals = runningTotals.get(history) ?? [{ ...sizesBy(() => 0), toolChanges: 0 }];
  runningTotals.set(history, totals);
  for (const layer of history.slice(totals.length - 1, length)) {
    const key = isToolChange(layer) ? 'toolChanges' : layer.kind;
    const last = totals.at(-1)!;
    totals.push({ ...last, [key]: last[key] + layerTokens(layer) });
  }
  return totals[length]!;
}

export function measurePrompt(prompt: Prompt): Sizes {
  const { toolChanges, ...sizes } = historySizes(prompt);
  if (prompt.inline) sizes.tool += toolChanges;
  for (const layer of [...prompt.tools, ...prompt.system, ...prompt.pending])
    sizes[layer.kind] += layerTokens(layer);
  return sizes;
}
