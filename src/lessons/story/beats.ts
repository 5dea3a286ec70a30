import type { ThreadEvent } from '../../agent/events.ts';
import type { Slide } from '../../analysis/playback/steps.ts';

export interface Beat extends Pick<Slide, 'title' | 'detail' | 'kind' | 'focus'> {
  /** Plays on to the next event of this type, or the next result of this tool. Without it, the scene holds. */
  until?: ThreadEvent['type'] | { tool: string };
}

export const BEATS: readonly Beat[] = [
  {
    focus: 'library',
    title: 'A company writes down how it works',
    detail:
      'Parcelwing, a made-up company, has three skills for its sales team. Each is a short guide to one job, written in ordinary language.',
  },
  {
    until: 'tools',
    focus: 'prompt',
    kind: 'system',
    title: 'The AI knows only what is put in front of it',
    detail:
      'That text is the prompt, and the AI, or model, reads all of it each time. You pay by its length, in tokens. A token is most of a word.',
  },
  {
    until: 'scan',
    kind: 'catalog',
    title: 'At first, it gets only a description of each skill',
    detail:
      'Like the spines on a bookshelf: enough to know what is there. Filled labels are in the prompt. Outlined ones are still in the library.',
  },
  {
    until: 'message',
    kind: 'conversation',
    title: 'A salesperson asks a question',
    detail: 'It is about a call with Ottercrumb, a customer. Nothing in the prompt holds the answer yet.',
  },
  {
    until: 'call-end',
    title: 'The model picks the skill that fits',
    detail:
      'It reads the prompt, sees that one description matches the question, and asks for that skill. Nobody had to tell it which.',
  },
  {
    until: { tool: 'read_file' },
    kind: 'instructions',
    title: 'Only now do the instructions arrive',
    detail:
      'The model learns how this company wants the job done. Loading things only when they are needed is called progressive disclosure.',
  },
  {
    until: 'disclose',
    kind: 'tool',
    title: 'The skill brings its tools along',
    detail:
      'Tools let the model act, here to search recorded calls. It could not use these two until it had the instructions for them.',
  },
  {
    until: { tool: 'search_calls' },
    kind: 'conversation',
    title: 'It follows the instructions, one step at a time',
    detail:
      'First it searches for the customer’s calls. The app runs the tool, and the result joins the prompt.',
  },
  {
    until: { tool: 'get_transcript' },
    kind: 'conversation',
    title: 'Then it fetches what was really said',
    detail:
      'The skill says never to answer from memory, so the model gets the transcript of the latest call.',
  },
  {
    until: { tool: 'read_file' },
    kind: 'resource',
    title: 'Reference pages wait until they are needed',
    detail:
      'The customer objected to something, so the model opens the page on objections. Otherwise that page would have stayed in the library.',
  },
  {
    until: 'call-end',
    focus: 'conversation',
    title: 'The answer comes in the company’s own way',
    detail:
      'It quotes the customer, gives the time in the call and says what was promised, as the skill asks.',
  },
  {
    focus: 'library',
    title: 'The other skills were never opened',
    detail:
      'They cost only their descriptions, and their instructions could not distract the model. That is what lets a library grow.',
  },
  {
    focus: 'prompt',
    title: 'Reading the same text again is cheap',
    detail:
      'The model read this growing prompt four times. Text that it has just seen is billed at a deep discount, so new material goes at the end.',
  },
  {
    until: 'scan',
    kind: 'catalog',
    title: 'A colleague adds a fourth skill',
    detail:
      'Writing a guide takes no programmer. After a refresh, the model knows of meeting-prep, even in the middle of a conversation.',
  },
  {
    until: 'pin',
    kind: 'instructions',
    title: 'When it matters, you pick the skill yourself',
    detail:
      'A model can overlook a skill. Start a message with its name, such as /meeting-prep, and the app loads it for certain.',
  },
  {
    until: 'undisclosed',
    kind: 'tool',
    title: 'Permissions still apply',
    detail:
      'This skill names three tools, but a salesperson may not change accounts, so that one stays locked. A skill cannot grant access.',
  },
  {
    until: 'turn-end',
    focus: 'conversation',
    title: 'Two jobs done, with two skills out of four',
    detail: 'So does all this save money? That depends on the size of the library. Here are two cases.',
  },
];
