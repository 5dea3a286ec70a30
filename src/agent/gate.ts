import { Validator } from '@cfworker/json-schema';
import { messageOf } from '../skills/text.ts';
import type { Agent, Host } from './agent.ts';
import type { Refusal, ToolOutcome } from './events.ts';
import type { ToolCall } from './model.ts';
import { offeredTools } from './prompt-builder.ts';
import type { Call } from './thread.ts';
import type { JsonObject } from './tool.ts';

const MAX_OUTPUT_CHARS = 400_000;

const validators = new WeakMap<JsonObject, Validator>();

function findInputFaults(schema: JsonObject, input: JsonObject): string[] {
  if (!validators.has(schema)) {
    // The validator annotates its schema, and ours goes into requests.
    validators.set(
      schema,
      new Validator(structuredClone(schema), { defaultDraft: '2020-12', shortCircuit: false }),
    );
  }
  const { errors } = validators.get(schema)!.validate(input);
  return errors
    .filter(({ keyword }) => keyword !== 'properties')
    .map(({ instanceLocation, error }) => `${instanceLocation.slice(2) || 'input'}: ${error}`);
}

/** Runs a tool only if the call that asked for it was offered it, and the role still allows it. */
export async function runThroughGate(
  { name, input }: Pick<ToolCall, 'name' | 'input'>,
  call: Call,
  agent: Agent,
  host: Pick<Host, 'signal' | 'ask'>,
): Promise<ToolOutcome> {
  const refuse = (refusal: Refusal, text: string): ToolOutcome => ({
    name,
    refusal,
    output: { text, isError: true },
  });
  const { always, bound } = offeredTools(call.state);
  const offered = [...always, ...bound].map(({ definition }) => definition.name);
  const tool = agent.tools.get(name) ?? agent.builtIn.find(({ definition }) => definition.name === name);
  // A hidden tool and one that does not exist get the same answer, so that the error gives nothing away.
  if (!tool || !offered.includes(name))
    return refuse('not-offered', `Unknown tool. Use one of: ${offered.join(', ')}.`);
  if (agent.access.denied.includes(name)) return refuse('role', 'The user’s role may not use this tool.');

  try {
    const faults = findInputFaults(tool.definition.inputSchema, input);
    if (faults.length > 0) return refuse('invalid-input', `Invalid input.\n${faults.join('\n')}`);
    const ask = host.ask ?? (() => Promise.resolve(false));
    const output = await tool.run(input, {
      files: agent.files,
      reach: agent.reach,
      signal: host.signal,
      ask,
    });
    const cut = output.text.length > MAX_OUTPUT_CHARS ? '\n[Cut: the result is too long.]' : '';
    const text = output.text.slice(0, MAX_OUTPUT_CHARS).toWellFormed() + cut;
    return { name, output: { ...output, text: text.trim() ? text : '(no output)' } };
  } catch (error) {
    const text = host.signal.aborted ? 'Stopped by the user.' : `Error: ${messageOf(error)}`;
    return { name, output: { text, isError: true } };
  }
}
