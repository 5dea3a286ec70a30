import type { Model, ModelSetup } from '../../agent/model.ts';
import type { JsonObject, ToolDefinition } from '../../agent/tool.ts';
import { folderOf, resolvePath } from '../../skills/paths.ts';
import { replyFrom, type Step } from '../scripted.ts';
import { guessArguments } from './arguments.ts';
import { bestMatch, keywordsOf } from './keywords.ts';
import { readSituation, type Done, type ListedSkill, type Situation } from './situation.ts';

type Action = [name: string, input: JsonObject];

const MAX_TOOLS = 4;
const EXCERPT_CHARS = 280;
const TOOL_REQUEST = /(?:\b(?:call|run|use|try)\s+|调用\s*)`?([a-z]\w*_\w+)/i;
const REFERENCE = /(?<![\w/.:-])(?!assets\/)[\p{L}\p{N}_-][\p{L}\p{N}_./-]{0,200}\.(?:md|txt)\b/gu;
const COMMAND = /(?:`|^\s*)((?:python3?|node|bash|sh) [^`\n<[]+)(?:`|$)/m;

const read = (file_path: string): Action => ['read_file', { file_path }];

function chooseSkill({ message, skills, pinned }: Situation): ListedSkill | undefined {
  const words = new Set(message.split(/[\s`,.:;!?"']+/));
  // A bare order to call a tool is obeyed as it stands, which is how a newcomer meets the gate.
  const guess = (): ListedSkill | undefined =>
    TOOL_REQUEST.test(message) ? undefined : bestMatch(message, skills, ({ keywords }) => keywords);
  return pinned[0] ?? skills.find(({ name }) => words.has(name)) ?? guess();
}

function followSkill(skill: ListedSkill, instructions: string, { message }: Situation): Action[] {
  const folder = folderOf(skill.path);
  const references = instructions
    .split('\n')
    .flatMap((line) =>
      (line.match(REFERENCE) ?? []).map((path) => ({ line, path: resolvePath(path, folder) })),
    )
    .filter(({ path }) => path !== skill.path);
  const reference = bestMatch(message, references, ({ line }) => keywordsOf(line)) ?? references[0];
  const command = COMMAND.exec(instructions)?.[1];
  return [
    ...(reference ? [read(reference.path)] : []),
    ...(command
      ? [['execute', { command: `cd '${folder.replaceAll("'", "'\\''")}' && ${command.trim()}` }] as Action]
      : []),
  ];
}

/** The tools that the message or else the instructions name, in their order; failing that, the closest on offer. */
function chooseTools(
  { message, tools }: Situation,
  instructions?: string,
): Pick<ToolDefinition, 'name' | 'inputSchema'>[] {
  const asked = TOOL_REQUEST.exec(message)?.[1];
  if (asked) return [tools.find(({ name }) => name === asked) ?? { name: asked, inputSchema: {} }];
  const body = instructions?.replace(/^---\n[^]*?\n---/, '') ?? '';
  const named = tools
    .filter(({ name }) => body.includes(name))
    .sort((a, b) => body.indexOf(a.name) - body.indexOf(b.name));
  const closest = bestMatch(message, tools, ({ name, description }) => keywordsOf(`${name} ${description}`));
  return (named.length > 0 ? named : closest ? [closest] : instructions ? tools : []).slice(0, MAX_TOOLS);
}

function describe({ name, input, result, failed }: Done): string {
  const excerpt = result.replace(/[\s`]+/g, ' ').trim();
  const shown = `\`${excerpt.slice(0, EXCERPT_CHARS).toWellFormed()}${excerpt.length > EXCERPT_CHARS ? '…' : ''}\``;
  if (name === 'read_file' && !failed) return `- Read \`${String(input.file_path)}\`.`;
  if (failed && result.startsWith('Unknown tool'))
    return `- Called \`${name}\`, and was refused: I have not been offered that tool.`;
  return `- Called \`${name}\`, which ${failed ? 'failed' : 'returned'}: ${shown}`;
}

function report({ done, pinned, skills }: Situation, skill?: ListedSkill): string {
  if (!skill && done.length === 0) {
    const names = skills
      .slice(0, 8)
      .map(({ name }) => `\`${name}\``)
      .join(', ');
    return `No skill’s name or description shares a keyword with that message, so I read none. ${names ? `My catalog has ${names}${skills.length > 8 ? ' and more' : ''}.` : 'My catalog is empty.'}`;
  }
  const opening = !skill
    ? 'Here is what I did.'
    : pinned.includes(skill)
      ? `You pinned \`${skill.name}\`, so I already had its instructions.`
      : `Your message best matched \`${skill.name}\`.`;
  return [opening, done.map(describe).join('\n')].filter(Boolean).join('\n\n');
}

function nextStep(situation: Situation): Step {
  const { message, done, everDone } = situation;
  const skill = chooseSkill(situation);
  const instructions =
    skill?.instructions ??
    everDone.findLast(({ input, failed }) => skill && input.file_path === skill.path && !failed)?.result;
  const results = done.filter(({ failed }) => !failed).map(({ result }) => result);
  const plan: Action[] = [
    ...(skill
      ? instructions === undefined
        ? [read(skill.path)]
        : followSkill(skill, instructions, situation)
      : []),
    ...chooseTools(situation, instructions).map((tool): Action => [
      tool.name,
      guessArguments(tool, message, results),
    ]),
  ];
  const next = plan.find(
    ([name, input]) => !done.some((call) => call.name === name && call.input.file_path === input.file_path),
  );
  return next ? { call: [next] } : { say: report(situation, skill) };
}

/** Not an LLM: it matches keywords. It goes through the same loop, and sees only the request. */
export const offlineModel = (setup: ModelSetup): Model => ({
  setup,
  source: 'offline',
  call: (prompt) => Promise.resolve(replyFrom(nextStep(readSituation(prompt)), prompt)),
});
