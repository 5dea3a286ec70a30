import { layersOf, toolsIn, type Prompt } from '../agent/layers.ts';
import type { Model, ModelSetup, Reply } from '../agent/model.ts';
import type { JsonObject } from '../agent/tool.ts';
import { offlineReply } from '../models/offline/model.ts';
import { readSituation, wasRefused, type Done, type Situation } from '../models/offline/situation.ts';
import { replyFrom } from '../models/scripted.ts';
import { instructionsOf } from '../skills/parse.ts';
import { isSkillFile } from '../skills/paths.ts';
import { splitLines } from '../skills/text.ts';

/** A scripted tool call, with what the rest of its scene takes for granted about the result. */
export interface Line {
  tool: string;
  input: JsonObject;
  /** Text that the result must hold: every fact that the scene's answer takes from it. */
  gives?: string[];
  /** The tool must not be on offer, so that the call fails as unknown. */
  refused?: true;
}

/** The replies to one message: a batch of tool calls for each model call, then the answer. */
export interface Scene {
  message: string;
  /** A skill that must have been pinned with the message. */
  pinned?: string;
  /** A skill that must be missing from the catalog. */
  unlisted?: string;
  batches: Line[][];
  answer: string;
}

/** The texts that a script was written against. Anything else in a prompt is an edit that it knows nothing of. */
class KnownTexts {
  readonly #texts = new Set<string>();

  constructor(files: readonly (readonly [path: string, text: string])[]) {
    for (const [path, text] of files) {
      const values = [...text.matchAll(/^(?:description|instructions): (.*?)\r?$/gm)].map(
        ([, value]) => value!,
      );
      const instructions = isSkillFile(path) ? [instructionsOf(path, text) ?? ''] : [];
      for (const known of [text, ...values, ...instructions]) this.#texts.add(normalise(known));
    }
  }

  findEdit(prompt: Prompt, { skills, pinned }: Situation): string | undefined {
    const shown = [
      ...layersOf(prompt).filter(({ slot, path }) => path && (slot === 'result' || slot === 'system')),
      ...skills.map(({ path, description }) => ({ path, text: description })),
      ...pinned.map(({ path, instructions = '' }) => ({ path, text: instructions })),
    ];
    const edited = shown.find(({ text }) => !this.#texts.has(normalise(text)));
    return edited && `${edited.path} is not as the lesson wrote it`;
  }
}

const normalise = (text: string): string => splitLines(text.trim()).join('\n');

function findResultFault({ tool, input, gives = [], refused }: Line, done?: Done): string | undefined {
  if (done?.name !== tool || JSON.stringify(done.input) !== JSON.stringify(input))
    return 'the run took another path';
  const agrees = refused
    ? wasRefused(done)
    : !done.failed && gives.every((text) => done.result.includes(text));
  return agrees ? undefined : `${tool} did not return what the script expects`;
}

function findCallFault(
  { tool, input, refused }: Line,
  prompt: Prompt,
  { skills }: Situation,
): string | undefined {
  const offered = toolsIn(prompt).some(({ name }) => name === tool);
  if (offered === Boolean(refused)) return `${tool} is ${offered ? 'already' : 'not'} on offer`;
  const path = input.file_path;
  if (typeof path !== 'string' || !isSkillFile(path)) return undefined;
  const skill = skills.find((listed) => listed.path === path);
  if (!skill) return `${path} is not in the catalog`;
  return skill.instructions === undefined ? undefined : `${skill.name} was given up front`;
}

/** Why the scene's next reply would not fit what the model has been shown, if that is so. */
function findFault(scene: Scene, prompt: Prompt, situation: Situation): string | undefined {
  const { replies, done, skills, pinned } = situation;
  if (pinned[0]?.name !== scene.pinned) return `${scene.pinned ?? 'a skill'} was not pinned as expected`;
  if (skills.some(({ name }) => name === scene.unlisted)) return `${scene.unlisted} is in the catalog`;
  const played = scene.batches.slice(0, replies.length).flat();
  return [
    played.length === done.length ? undefined : 'the run took another path',
    ...played.map((line, index) => findResultFault(line, done[index])),
    ...(scene.batches[replies.length] ?? []).map((line) => findCallFault(line, prompt, situation)),
  ].find(Boolean);
}

/**
 * Plays the first scene that fits the message and everything else in the prompt. Where none does, it says why and
 * hands the rest of the turn to the offline model. It keeps no state, so reruns and new threads need no care.
 */
export function lessonModel(
  setup: ModelSetup,
  scenes: readonly Scene[],
  files: readonly (readonly [path: string, text: string])[],
): Model {
  const known = new KnownTexts(files);

  function reply(prompt: Prompt): Reply {
    const situation = readSituation(prompt);
    const handOver = (why?: string): Reply => ({
      ...offlineReply(prompt),
      source: 'offline',
      note:
        why && `Off the script: ${why}. The offline model, which only matches keywords, answers from here.`,
    });
    if (situation.replies.some(({ source }) => source === 'offline')) return handOver();
    const candidates = scenes.filter(({ message }) => message === situation.message.trim());
    if (candidates.length === 0) return handOver('the lesson has no reply to this message');
    const edit = known.findEdit(prompt, situation);
    if (edit) return handOver(edit);

    const faults = candidates.map((scene) => findFault(scene, prompt, situation));
    const scene = candidates[faults.indexOf(undefined)];
    if (!scene) return handOver(faults[0]);
    const batch = scene.batches[situation.replies.length];
    return replyFrom(
      batch ? { call: batch.map(({ tool, input }) => [tool, input]) } : { say: scene.answer },
      prompt,
    );
  }

  return { setup, source: 'scripted', call: (prompt) => Promise.resolve(reply(prompt)) };
}
