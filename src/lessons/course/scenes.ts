import type { Line, Scene } from '../script.ts';
import { skillPath } from './library.ts';

export const read = (file_path: string): Line => ({ tool: 'read_file', input: { file_path } });
export const readSkill = (name: string): Line => read(skillPath(name));

export const CUSTOMER = { customer: 'Ottercrumb' };

/** A question that needs a skill, its two bound tools and a reference. */
export const PUSHBACK: Scene = {
  message: 'What did Ottercrumb push back on in our last call?',
  batches: [
    [readSkill('call-transcripts')],
    [{ tool: 'search_calls', input: CUSTOMER, gives: ['[{"id":"call-41"'] }],
    [
      {
        tool: 'get_transcript',
        input: { call_id: 'call-41' },
        gives: ['[07:45] Maren (Ottercrumb): But we pay for forty vans all year, and twelve stand still'],
      },
      read('/skills/call-transcripts/references/objections.md'),
    ],
  ],
  answer:
    '**Paying for idle vans.** Maren said “we pay for forty vans all year, and twelve stand still” (07:45). Our notes suggest offering Flex billing.',
};
