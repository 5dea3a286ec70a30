import type { EventOf, ThreadEvent } from '../../agent/events.ts';
import { layersOf } from '../../agent/layers.ts';
import type { Call } from '../../agent/thread.ts';
import { formatMoney, formatTokens } from '../../analysis/format.ts';
import { totalCost } from '../../analysis/ledger.ts';
import type { ThreadView } from '../../analysis/thread-view.ts';

export const eventsOf = <Type extends ThreadEvent['type']>(
  { events }: ThreadView,
  type: Type,
): EventOf<Type>[] => events.filter((event): event is EventOf<Type> => event.type === type);

export const promptHolds = ({ prompt }: Call, text: string): boolean =>
  layersOf(prompt).some((layer) => layer.text.includes(text));

export const hasRead = (view: ThreadView, path: string): boolean =>
  eventsOf(view, 'tool-end').some(({ output }) => output.read?.path === path);

export const hasRun = (view: ThreadView, tool: string): boolean =>
  eventsOf(view, 'tool-end').some(({ name, output }) => name === tool && !output.isError);

export const aboutTokens = (tokens: number): string => `≈${formatTokens(tokens)} tokens`;

export const aboutCost = ({ calls }: ThreadView): string => `≈${formatMoney(totalCost(calls))}`;
