import { messagesOf, toolsIn, type Layer, type Prompt } from '../../agent/layers.ts';
import { callsOf, type Reply, type ToolCall } from '../../agent/model.ts';
import { BUILT_IN_TOOLS, type ToolDefinition } from '../../agent/tool.ts';
import { keywordsOf } from './keywords.ts';

export interface ListedSkill {
  name: string;
  path: string;
  description: string;
  keywords: ReadonlySet<string>;
  /** Present when the prompt holds them up front or from a pin. */
  instructions?: string;
}

export type Done = ToolCall & { result: string; failed: boolean };

export const wasRefused = ({ failed, result }: Done): boolean => failed && result.startsWith('Unknown tool');

/** What can be learned from the text of a request. Nothing here looks at the files or the thread. */
export interface Situation {
  message: string;
  skills: ListedSkill[];
  /** Skills that were pinned with this message. */
  pinned: ListedSkill[];
  tools: ToolDefinition[];
  /** The model's own replies since the message. */
  replies: Reply[];
  /** Tool calls since the message, and in the whole conversation. */
  done: Done[];
  everDone: Done[];
}

const ENTRY = /^- (.+?): (.*(?:\n {2}.*)*?)\n {2}Read `(.+)` for full instructions$/gm;
const GIVEN = /^(.+?) \(`(.+)`\)\n(.*)\n([^]*)/;
const PIN = /^<skill name=(".*?") path=(".*")>\n([^]*)\n<\/skill>$/;

const listed = (name: string, path: string, description: string, instructions?: string): ListedSkill => ({
  name,
  path,
  description,
  instructions,
  keywords: keywordsOf(`${name} ${description}`),
});

const parsed = new WeakMap<Layer, ListedSkill[]>();

function skillsIn(layer: Layer): ListedSkill[] {
  if (!parsed.has(layer)) {
    const given = layer.text
      .split(/^# Skill /m)
      .slice(1)
      .flatMap((text) => [GIVEN.exec(text) ?? []]);
    parsed.set(layer, [
      ...[...layer.text.matchAll(ENTRY)].map(([, name, description, path]) =>
        listed(name!, path!, description!),
      ),
      ...given.flatMap(([, name, path, description, body]) =>
        name ? [listed(name, path!, description!, body)] : [],
      ),
    ]);
  }
  return parsed.get(layer)!;
}

function doneIn(layers: Layer[]): Done[] {
  const outputs = new Map(
    layers.flatMap((layer) => (layer.slot === 'result' ? [[layer.id, layer.output] as const] : [])),
  );
  return layers
    .flatMap((layer) => (layer.slot === 'reply' ? callsOf(layer.reply) : []))
    .map((call) => ({
      ...call,
      result: outputs.get(call.id)?.text ?? '',
      failed: Boolean(outputs.get(call.id)?.isError),
    }));
}

export function readSituation(prompt: Prompt): Situation {
  const layers = messagesOf(prompt);
  const start = layers.findLastIndex(({ slot, kind }) => slot === 'user' && kind === 'conversation');
  const turn = layers.slice(start);

  const skills = new Map<string, ListedSkill>();
  for (const layer of [...prompt.system, ...layers.filter(({ kind }) => kind === 'catalog')]) {
    for (const skill of skillsIn(layer)) skills.set(skill.name, skill);
    for (const name of /^No longer available: (.*)$/m.exec(layer.text)?.[1]?.split(', ') ?? [])
      skills.delete(name);
  }
  const pinned = turn.flatMap(({ text, slot }) => {
    const [, name, path, body] = (slot === 'user' && PIN.exec(text)) || [];
    return name ? [listed(JSON.parse(name) as string, JSON.parse(path!) as string, '', body)] : [];
  });

  return {
    message: turn[0]?.text ?? '',
    skills: [...skills.values()],
    pinned,
    tools: toolsIn(prompt).filter(({ name }) => !BUILT_IN_TOOLS.includes(name)),
    replies: turn.flatMap((layer) => (layer.slot === 'reply' ? [layer.reply] : [])),
    done: doneIn(turn),
    everDone: doneIn(layers),
  };
}
