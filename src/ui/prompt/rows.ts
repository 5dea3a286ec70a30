import { layersOf, messagesOf, type Layer, type Prompt } from '../../agent/layers.ts';
import { escapeRegExp } from '../../skills/text.ts';

/** A heading, or layers that show as one row. Only the built-in tools share a row. */
export type PromptRow = { key: string } & (
  { heading: string } | { title: string; layers: Layer[]; isNew: boolean }
);

export function rowsOf(prompt: Prompt, previous: Prompt | undefined): PromptRow[] {
  const before = new Set(previous ? layersOf(previous) : []);
  const rebuilt = new Set(
    previous ? [...previous.tools, ...previous.system, ...previous.pending].map(({ text }) => text) : [],
  );
  const isNew = (layer: Layer): boolean =>
    previous !== undefined && !before.has(layer) && !rebuilt.has(layer.text);
  const section = (heading: string, groups: Layer[][]): PromptRow[] => [
    { key: heading, heading },
    ...groups.map((layers, index) => ({
      key: `${heading} ${index} ${layers[0]!.title}`,
      title: titleOf(layers),
      layers,
      isNew: layers.some(isNew),
    })),
  ];
  const apart = (layers: readonly Layer[]): Layer[][] => layers.map((layer) => [layer]);
  const builtIn = prompt.tools.filter(({ kind }) => kind === 'system');
  return [
    ...section('Tool list', [builtIn, ...apart(prompt.tools.slice(builtIn.length))]),
    ...section('System prompt', apart(prompt.system)),
    ...section('Messages', apart(messagesOf(prompt))),
  ];
}

function titleOf(layers: Layer[]): string {
  const { slot, title } = layers[0]!;
  if (layers.length > 1) return `${layers.length} built-in tools`;
  return slot === 'addition'
    ? `${title}, added inline`
    : slot === 'removal'
      ? `${title}, removed inline`
      : title;
}

/** Letter case and the layout of white space do not count. */
export function searchPattern(query: string): RegExp | undefined {
  const words = escapeRegExp(query.trim()).split(/\s+/);
  return query.trim() ? new RegExp(`(${words.join('\\s+')})`, 'i') : undefined;
}

/** The first call whose prompt matches. Each layer is searched once, however many calls share it. */
export function firstCallWith<Call extends { prompt: Prompt }>(
  calls: readonly Call[],
  pattern: RegExp,
): Call | undefined {
  const searched = new Set<readonly Layer[]>();
  let from = 0;
  return calls.find(({ prompt }) => {
    const heads = [prompt.tools, prompt.system].filter(
      (layers) => !searched.has(layers) && searched.add(layers),
    );
    const fresh = [...heads.flat(), ...prompt.history.slice(from, (from = prompt.length)), ...prompt.pending];
    return fresh.some(({ text }) => pattern.test(text));
  });
}
