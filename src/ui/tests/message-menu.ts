// This is on the first screen, so it only lists the entries: what they do loads later.
import type { EventOf } from '../../agent/events.ts';
import { skillAt } from '../../agent/thread-state.ts';
import type { MenuGroups } from '../kit/menu.ts';
import { app } from '../state/app.svelte.ts';
import { openSkill } from './open-skill.ts';

const load = (): Promise<typeof import('./save-tests.ts')> => import('./save-tests.ts');

/** The ways to make a test of the message at an event index. */
export function testEntries(index: number): MenuGroups {
  const { events, state } = app.session.view;
  const query = (events[index] as EventOf<'message'>).text;
  const next = events.findIndex(({ type }, at) => at > index && type === 'message');
  const end = next < 0 ? events.length : next;
  const read = events
    .slice(index, end)
    .map((event) => event.type === 'tool-end' && skillAt(state.catalog, event.output.read?.path ?? ''));
  const skills = new Map([openSkill(), ...read].flatMap((skill) => (skill ? [[skill.name, skill]] : [])));
  return [
    [
      ...[...skills.values()].flatMap((skill) =>
        [true, false].map((should) => ({
          label: `Should ${should ? '' : 'not '}trigger ${skill.name}`,
          run: async () => (await load()).saveQuery(skill, query, should),
        })),
      ),
      {
        label: `Trigger test for ${skills.size > 0 ? 'another' : 'a'} skill…`,
        run: () => (app.dialog = { kind: 'add-query', query }),
      },
    ],
    [
      {
        label: 'Save as test',
        hint: next < 0 ? undefined : 'up to here',
        run: async () => (await load()).saveTask(end),
      },
    ],
  ];
}
