export interface Suggestion {
  label: string;
  message: string;
  /** It is offered only while the workspace has this skill. */
  skill: string;
}

export const SUGGESTIONS: readonly Suggestion[] = [
  {
    label: 'Call a tool too early',
    message: 'Call search_calls for Ottercrumb now, without reading any skill.',
    skill: 'call-transcripts',
  },
  {
    label: 'Read its skill first',
    message: 'Read call-transcripts first, then call search_calls for Ottercrumb.',
    skill: 'call-transcripts',
  },
  { label: 'Pin a skill', message: '/meeting-prep for Ottercrumb', skill: 'meeting-prep' },
  { label: 'Ask the docs', message: 'What is the rate limit of the API?', skill: 'parcelwing-docs' },
  {
    label: 'Run a script',
    message: 'How often do we win against RouteGoblin?',
    skill: 'competitive-intel-card',
  },
];
