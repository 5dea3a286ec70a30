import type { MenuGroups } from '../kit/menu.ts';
import { app } from '../state/app.svelte.ts';
import { route } from '../state/route.svelte.ts';

export const STORY_PATH = '/story';

export function presentMenu(): MenuGroups {
  const thread = {
    label: 'This thread',
    hint: 'step by step',
    run: () => (app.dialog = { kind: 'present' }),
  };
  const story = {
    label: 'The five-minute story',
    hint: 'in plain language',
    run: () => route.go(STORY_PATH),
  };
  return [app.session.view.calls.length > 0 ? [thread, story] : [story]];
}
