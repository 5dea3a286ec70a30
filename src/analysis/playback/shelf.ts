import { bindingOf } from '../../agent/disclosure.ts';
import type { Layer, LayerKind } from '../../agent/layers.ts';
import { offeredTools } from '../../agent/prompt-builder.ts';
import type { ThreadState } from '../../agent/thread-state.ts';
import { baseName, folderOf } from '../../skills/paths.ts';
import type { Skill } from '../../skills/skill.ts';

/** One thing in a skill that can enter the prompt. */
export interface Part {
  kind: LayerKind;
  label: string;
  /** A command `used` it, and only the output entered the prompt. A `locked` tool is not for the role. */
  status: 'held' | 'loaded' | 'used' | 'locked';
  /** The layer that has just brought it in. */
  arrivesIn?: Layer;
}

export interface Card {
  name: string;
  parts: Part[];
  /** How many parts there was no room for. */
  more: number;
}

export interface Moment {
  state: ThreadState;
  before: ThreadState;
  layers: readonly Layer[];
  fresh: ReadonlySet<Layer>;
}

const MOST_EXTRAS = 3;
/** A skill's own tests are for its author, not for the model. */
const TEST_FILE = /\/(evals\/|eval_queries\.json$)/;

const usedBy = (layer: Layer): string[] =>
  layer.slot === 'result' ? (layer.output.used ?? []).map(({ path }) => path) : [];

/** The files that a layer has read or used. */
export const pathsIn = (layer: Layer): string[] => (layer.path ? [layer.path] : usedBy(layer));

/** `paths` are the workspace's files. Those that the thread has touched show even if they are gone. */
export function cardOf(skill: Skill, moment: Moment, paths: readonly string[]): Card {
  const { state, before, layers, fresh } = moment;
  const part = (kind: LayerKind, label: string, holds: (layer: Layer) => boolean): Part => {
    const layer = layers.findLast(holds);
    const arrivesIn = layer && fresh.has(layer) ? layer : undefined;
    return { kind, label, status: layer ? 'loaded' : 'held', arrivesIn };
  };

  const isListing = (layer: Layer): boolean =>
    !skill.hidden && (layer.kind === 'catalog' || (layer.slot === 'system' && layer.skills !== undefined));
  const description = part('catalog', 'description', isListing);
  if (before.catalog.get(skill.name) === skill) description.arrivesIn = undefined;
  const instructions = part(
    'instructions',
    'instructions',
    (layer) => layer.path === skill.path || (layer.kind === 'instructions' && isListing(layer)),
  );

  const offered = new Set(Object.values(offeredTools(state)).flat());
  const { allowed, denied } = bindingOf(skill, state);
  const tools = [
    ...allowed.map((name) => {
      const isOffered = offered.has(state.tools.get(name)!);
      return part('tool', name, (layer) => isOffered && 'definition' in layer && layer.title === name);
    }),
    ...denied.map((label): Part => ({ kind: 'tool', label, status: 'locked' })),
  ];

  const folder = folderOf(skill.path);
  const isOwn = (path: string): boolean => path.startsWith(folder) && path !== skill.path;
  const touched = new Set(layers.flatMap(pathsIn).filter(isOwn));
  const own = paths.filter((path) => isOwn(path) && !TEST_FILE.test(path.slice(folder.length - 1)));
  const resources = [...new Set([...own, ...touched])].map((path): Part => {
    const label = baseName(path);
    if (!touched.has(path)) return { kind: 'resource', label, status: 'held' };
    const read = part('resource', label, (layer) => pathsIn(layer).includes(path));
    return layers.some((layer) => layer.path === path) ? read : { ...read, status: 'used' };
  });

  const extras = [...tools, ...resources];
  const rank = ({ arrivesIn, status }: Part): number => (arrivesIn ? 0 : status === 'held' ? 2 : 1);
  const shown = new Set(extras.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_EXTRAS));
  return {
    name: skill.name,
    parts: [description, instructions, ...extras.filter((extra) => shown.has(extra))],
    more: extras.length - shown.size,
  };
}
