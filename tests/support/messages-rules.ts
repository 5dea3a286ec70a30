// What the Messages API is documented to refuse, and how its cache and thinking signatures behave.
import { createHash } from 'node:crypto';

const FIELDS =
  'model max_tokens messages system tools tool_choice thinking stream diagnostics cache_control'.split(' ');
const TOOL_NAME = /^[\w-]{1,128}$/;
const takesToolChanges = (model) => /^claude-(\w+-5-\d|(opus|fable)-5|opus-4-8)$/.test(model);
export const bindsThinking = (model) => /^claude-((opus|sonnet)-5-6|fable-5-2|future)$/.test(model);

export const blocksOf = (content = []) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

const withoutMarks = (value) =>
  JSON.stringify(value, (key, inner) => (key === 'cache_control' ? undefined : inner));

function flatten({ tools = [], system, messages }) {
  return [
    ...[...tools, ...blocksOf(system)].map((block) => ({ role: '', block })),
    ...messages.flatMap(({ role, content }) => blocksOf(content).map((block) => ({ role, block }))),
  ].filter(({ block }) => block.type !== 'thinking');
}

/** One string for each block of a request, in the order in which the cache sees them. */
export const prefixOf = (body) => flatten(body).map(({ role, block }) => role + withoutMarks(block));

export const sign = (body) => createHash('sha256').update(prefixOf(body).join('\n')).digest('base64');

/** The names of the tools that a request offers, whether in its list or in its messages. */
export function offeredIn(body) {
  const offered = new Set((body.tools ?? []).map(({ name }) => name));
  for (const { block } of flatten(body)) {
    if (block.type === 'tool_addition') offered.add(block.tool.definition.name);
    if (block.type === 'tool_removal') offered.delete(block.tool.name);
  }
  return [...offered];
}

export function unboundThinking(body) {
  if (!bindsThinking(body.model)) return [];
  return body.messages.flatMap(({ role, content }, index) =>
    blocksOf(content).flatMap(({ type, signature }, at) => {
      if (type !== 'thinking') return [];
      const messages = [...body.messages.slice(0, index), { role, content: content.slice(0, at) }];
      const path = `messages.${index}.content.${at}`;
      return signature === sign({ ...body, messages })
        ? []
        : [{ type: 'thinking_dropped', path, reason: 'prefix_binding_mismatch' }];
    }),
  );
}

export function* faultsIn(body, betas: string, { resuming = false } = {}) {
  const turns = [];
  for (const { role, content } of body.messages) {
    if (content.length === 0) yield 'a message is empty';
    if (turns.at(-1)?.role !== role) turns.push({ role, blocks: [] });
    turns.at(-1).blocks.push(...blocksOf(content));
  }
  const blocks = flatten(body).map(({ block }) => block);
  const names = (body.tools ?? []).map(({ name }) => name);
  const ids = blocks.filter(({ type }) => type === 'tool_use').map(({ id }) => id);

  for (const field of Object.keys(body)) if (!FIELDS.includes(field)) yield `unknown field ${field}`;
  if (new Set(names).size < names.length) yield 'tool names must be unique';
  if (new Set(ids).size < ids.length) yield 'tool_use ids must be unique';
  if (ids.some((id) => !/^[\w-]+$/.test(id))) yield 'a tool_use id has illegal characters';
  if (/^(gpt-|o\d)/.test(body.model)) yield `the model ${body.model} does not exist`;
  if (turns[0]?.role !== 'user') yield 'the first turn must be the user’s';
  if (turns.at(-1)?.role === 'assistant' && !resuming) yield 'the last turn is an assistant turn';
  if (blocks.filter((block) => block.cache_control).length + (body.cache_control ? 1 : 0) > 4)
    yield 'over 4 breakpoints';
  if (blocks.some(({ type, text }) => type === 'text' && !text.trim())) yield 'a text block is empty';
  if (body.thinking?.type === 'adaptive' && /-4-5/.test(body.model))
    yield 'no adaptive thinking on this model';
  if (body.thinking?.block_binding && !betas.includes('thinking-binding-controls-2026-08-01'))
    yield 'block_binding needs its beta';

  for (const { name, input_schema } of [
    ...(body.tools ?? []),
    ...blocks.flatMap(({ tool }) => tool?.definition ?? []),
  ]) {
    if (!TOOL_NAME.test(name)) yield `illegal tool name ${name}`;
    if (input_schema?.type !== 'object') yield `${name} needs an object schema`;
    if (['anyOf', 'oneOf', 'allOf'].some((key) => key in (input_schema ?? {})))
      yield `${name} has a combinator at its root`;
  }

  const available = new Set(names);
  for (const [index, { role, blocks }] of turns.entries()) {
    const [before, after] = [turns[index - 1], turns[index + 1]];
    const asked = (before?.blocks ?? []).filter(({ type }) => type === 'tool_use').map(({ id }) => id);
    const leading = blocks.slice(0, asked.length).map(({ tool_use_id }) => tool_use_id);
    const results = blocks.filter(({ type }) => type === 'tool_result');
    if (results.length !== asked.length || asked.some((id) => !leading.includes(id)))
      yield `turn ${index} must open with its tool results`;
    if (blocks.some(({ type, cache_control }) => type === 'thinking' && cache_control))
      yield 'thinking cannot be a breakpoint';
    if (role !== 'system') continue;
    if (!takesToolChanges(body.model)) yield "role 'system' is not supported on this model";
    if (before?.role !== 'user' || (after && after.role !== 'assistant'))
      yield 'a system message is out of place';
    for (const { type, tool } of blocks.filter((block) => block.tool)) {
      if (!betas.includes('inline-tools-2026-09-15')) yield `${type} needs its beta`;
      if (tool.definition) available.add(tool.definition.name);
      else if (!available.has(tool.name)) yield `tool_reference_unresolved: ${tool.name}`;
    }
  }

  const drops = body.thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block';
  if (!drops && unboundThinking(body).length > 0)
    yield 'a thinking block is bound to a different conversation';
}

export const countTokens = (body) =>
  prefixOf(body).reduce((sum, text) => sum + Math.ceil(text.length / 4), 0);

/** Writes at breakpoints and looks back 20 blocks from each. A token is four characters, and nothing expires. */
export function promptCache(minimum = 512) {
  const written = new Set();
  return (body) => {
    const hash = createHash('sha256').update(body.model);
    let tokens = 0;
    const prefixes = prefixOf(body).map((text) => ({
      key: hash.update(text).copy().digest('hex'),
      tokens: (tokens += Math.ceil(text.length / 4)),
    }));
    const marks = flatten(body)
      .flatMap(({ block }, index) =>
        block.cache_control || (body.cache_control && index === prefixes.length - 1) ? [index] : [],
      )
      .filter((index) => prefixes[index].tokens >= minimum);
    const hits = marks
      .flatMap((mark) => prefixes.slice(Math.max(0, mark - 20), mark + 1))
      .filter(({ key }) => written.has(key));
    const read = Math.max(0, ...hits.map((hit) => hit.tokens));
    const cached = prefixes[marks.at(-1)]?.tokens ?? 0;
    for (const mark of marks) written.add(prefixes[mark].key);
    return {
      input_tokens: tokens - cached,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: cached - read,
    };
  };
}
