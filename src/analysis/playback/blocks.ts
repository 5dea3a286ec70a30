import { isToolChange, type Layer, type LayerKind } from '../../agent/layers.ts';
import { callsOf } from '../../agent/model.ts';
import { plural } from '../../skills/text.ts';
import { formatNames } from '../format.ts';
import { tokensIn } from '../tokens.ts';

/** Layers that an audience sees as one part of the prompt. */
export interface Block {
  key: string;
  kind: LayerKind;
  /** Empty for the model's own requests, which are drawn as slivers. */
  title: string;
  excerpt: string;
  tokens: number;
  layers: Layer[];
  isNew: boolean;
}

const MOST_TITLED = 9;
const EXCERPT_CHARS = 420;

const isHead = ({ slot }: Layer): boolean => slot === 'tools' || slot === 'system';
const isRequest = (layer: Layer): boolean => layer.slot === 'reply' && callsOf(layer.reply).length > 0;

/** Messages keep their identity. The rest is rebuilt from time to time, so it is known by its text. */
export function newLayers(layers: readonly Layer[], before: readonly Layer[]): Set<Layer> {
  const identify = (layer: Layer): unknown => (isHead(layer) || isToolChange(layer) ? layer.text : layer);
  const known = new Set(before.map(identify));
  // The audience has met a reply already, in the conversation.
  return new Set(layers.filter((layer) => layer.slot !== 'reply' && !known.has(identify(layer))));
}

function titleOf(layers: Layer[]): string {
  const layer = layers[0]!;
  const names = formatNames(
    layers.map(({ title }) => title),
    3,
  );
  if (layer.kind === 'system') return 'Ground rules';
  if (layer.slot === 'removal') return `Withdrawn: ${names}`;
  if (layer.kind === 'tool') return `${layers.length > 1 ? 'Tools' : 'Tool'}: ${names}`;
  if (layer.slot === 'system' && layer.kind === 'catalog')
    return `Descriptions of ${plural(layer.skills!.length, 'skill')}`;
  if (layer.kind === 'instructions') return `Instructions: ${layer.title}`;
  if (layer.slot === 'reply') return isRequest(layer) ? '' : 'The model’s answer';
  return layer.slot === 'user' && layer.kind === 'conversation' ? 'Message' : layer.title;
}

/** The words that open a block, without frontmatter and other punctuation that is meant for programs. */
function excerptOf(layers: Layer[]): string {
  const wordsOf = (layer: Layer): string => {
    if ('definition' in layer) return layer.kind === 'tool' ? layer.definition.description : '';
    if (layer.slot === 'system' && layer.kind === 'catalog')
      return layer
        .skills!.slice(0, 5)
        .map(({ description }) => description)
        .join(' ');
    const text = layer.text.slice(0, 10 * EXCERPT_CHARS);
    if (/^\[?\{"/.test(text)) return text.replace(/":|,(?=["{])/g, '$& ').replace(/[[\]{}"]/g, '');
    return text.replace(/^(---[^]*?\n---|<skill .*)/, '').replace(/^#+ .*/gm, '$&:');
  };
  const words = layers.slice(0, 20).map(wordsOf).join(' ');
  return words
    .replace(/([\s#*`|]|-{3,})+/g, ' ')
    .trim()
    .slice(0, EXCERPT_CHARS);
}

function groupLayers(layers: readonly Layer[]): Layer[][] {
  const system = layers.filter(({ kind }) => kind === 'system');
  const groups = system.length > 0 ? [system] : [];
  for (const layer of layers) {
    const last = groups.at(-1);
    if (layer.kind === 'tool' && last?.[0]!.kind === 'tool' && last[0].slot === layer.slot) last.push(layer);
    else if (layer.kind !== 'system') groups.push([layer]);
  }
  return groups;
}

/** The prompt in few enough blocks to read from afar: the oldest messages are folded into one. */
export function blocksOf(layers: readonly Layer[], fresh: ReadonlySet<Layer>, scale: number): Block[] {
  const groups = groupLayers(layers);
  const heads = groups.filter(([layer]) => isHead(layer!)).length;
  const titled = groups.flatMap(([layer], index) => (index < heads || isRequest(layer!) ? [] : [index]));
  const shownFrom = heads + titled.length > MOST_TITLED ? titled.at(heads + 1 - MOST_TITLED)! : heads;

  const blockOf = (group: Layer[], position: number): Block => ({
    key: isHead(group[0]!) ? group[0]!.kind : `${position - heads}`,
    kind: group[0]!.kind,
    title: titleOf(group),
    excerpt: excerptOf(group),
    tokens: Math.round(tokensIn(group) * scale),
    layers: group,
    isNew: group.some((layer) => fresh.has(layer)),
  });
  const earlier = groups.slice(heads, shownFrom).flat();
  const folded = (): Block => ({
    ...blockOf(earlier, heads),
    key: 'earlier',
    kind: 'conversation',
    title: 'Earlier in the conversation',
    excerpt: groups.slice(heads, shownFrom).slice(0, 30).map(titleOf).filter(Boolean).join(' · '),
  });
  return [
    ...groups.slice(0, heads).map(blockOf),
    ...(earlier.length > 0 ? [folded()] : []),
    ...groups.slice(shownFrom).map((group, index) => blockOf(group, shownFrom + index)),
  ];
}
