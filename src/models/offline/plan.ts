import type { JsonObject, ToolDefinition } from '../../agent/tool.ts';
import { folderOf, resolvePath } from '../../skills/paths.ts';
import { shellWord } from '../../skills/text.ts';
import { fillCommand, guessArguments } from './arguments.ts';
import { bestMatch, keywordsOf, spacedPartOf } from './keywords.ts';
import type { ListedSkill, Situation } from './situation.ts';

type Action = [name: string, input: JsonObject];
/** An action, and where the instructions mention it. */
type Mention = { at: number; action: Action };

const MAX_TOOLS = 4;
const TOOL_REQUEST =
  /(?:\b(?:call|run|use|try)\s+|(?:调用|运行|使用)\s*)`?([a-z][a-z\d]*_\w+)(?![\w/-]|\.\w)/i;
const REFERENCE = /(?<![\p{L}\p{N}_/.:-])[\p{L}\p{N}_.-][\p{L}\p{N}_./-]{0,200}\.(?:md|txt)\b/gu;
const COMMAND = /(?:`|^ {0,8})((?:python3?|node|bash|sh) [\w./-]+\.\w+[^`\n]{0,300})(?:`|$)/m;
const FRONTMATTER = /^---\n[^]*?\n---/;

const read = (file_path: string): Action => ['read_file', { file_path }];

function mentions(text: string, names: readonly { name: string }[]): Set<string> {
  const words = new Set(spacedPartOf(text).match(/[\p{L}\p{N}_-]+/gu));
  const isIn = (name: string): boolean =>
    spacedPartOf(name) === name ? words.has(name) : text.includes(name);
  return new Set(names.map(({ name }) => name).filter(isIn));
}

export function chooseSkill({ message, skills, pinned }: Situation): ListedSkill | undefined {
  const named = mentions(message, skills);
  const chosen = pinned[0] ?? skills.find(({ name }) => named.has(name));
  // A bare order to call a tool is obeyed as it stands, which is how a newcomer meets the gate.
  return chosen || TOOL_REQUEST.test(message)
    ? chosen
    : bestMatch(message, skills, ({ keywords }) => keywords);
}

/** The one reference whose line in the instructions is closest to the message, or else the first. */
function chooseReference({ path }: ListedSkill, body: string, message: string): Mention[] {
  const references = body
    .split('\n')
    .flatMap((line) => (line.match(REFERENCE) ?? []).map((word) => ({ line, word })))
    // Chinese runs straight into a path, as in 请阅读references/a.md.
    .map(({ line, word }) => ({ line, word: word.replace(/^\p{sc=Han}+(?=[a-z]+\/)/u, '') }))
    .map((found) => ({ ...found, file: resolvePath(found.word, folderOf(path)) }))
    .filter(({ word, file }) => file !== path && !word.startsWith('assets/'));
  const best = bestMatch(message, references, ({ line }) => keywordsOf(line)) ?? references[0];
  return best ? [{ at: body.indexOf(best.word), action: read(best.file) }] : [];
}

function chooseCommand({ path }: ListedSkill, body: string, message: string): Mention[] {
  const found = COMMAND.exec(body);
  const command = found && fillCommand(found[1]!, message);
  if (!command) return [];
  return [
    { at: found.index, action: ['execute', { command: `cd ${shellWord(folderOf(path))} && ${command}` }] },
  ];
}

const closestTool = ({ message, tools }: Situation): ToolDefinition[] => {
  const closest = bestMatch(message, tools, ({ name, description }) => keywordsOf(`${name} ${description}`));
  return closest ? [closest] : [];
};

/** The tools that a skill names. One that binds only a label names none, so the closest, or all, are tried. */
function chooseTools(situation: Situation, instructions: string, body: string): ToolDefinition[] {
  const { tools, pinned } = situation;
  const [inBody, inFile] = [mentions(body, tools), mentions(instructions, tools)];
  const named = tools.filter(({ name }) => (inBody.size > 0 ? inBody : inFile).has(name));
  const mayBind = pinned.length > 0 || instructions.includes('include_tools');
  const choices = mayBind ? [named, closestTool(situation), tools] : [named];
  return (choices.find((choice) => choice.length > 0) ?? []).slice(0, MAX_TOOLS);
}

/** Everything that the offline model means to do for this message, in order, as far as it can tell by now. */
export function planActions(situation: Situation, skill?: ListedSkill): Action[] {
  const { message, tools, done, everDone } = situation;
  const results = done.filter(({ failed }) => !failed).map(({ result }) => result);
  const call = (tool: Pick<ToolDefinition, 'name' | 'inputSchema'>): Action => [
    tool.name,
    guessArguments(tool, message, results),
  ];
  const instructions =
    skill &&
    (skill.instructions ??
      everDone.findLast(({ input, failed }) => input.file_path === skill.path && !failed)?.result);
  if (skill && instructions === undefined) return [read(skill.path)];

  const asked = TOOL_REQUEST.exec(message)?.[1];
  if (asked) return [call(tools.find(({ name }) => name === asked) ?? { name: asked, inputSchema: {} })];
  if (!skill || instructions === undefined) return closestTool(situation).map(call);

  const body = instructions.replace(FRONTMATTER, '');
  return [
    ...chooseReference(skill, body, message),
    ...chooseCommand(skill, body, message),
    ...chooseTools(situation, instructions, body).map((tool) => ({
      at: body.indexOf(tool.name),
      action: call(tool),
    })),
  ]
    .sort((a, b) => a.at - b.at)
    .map(({ action }) => action);
}
