// What OpenAI's Responses API is documented or reported to refuse, and how its cache and reasoning behave.
import { createHash } from 'node:crypto';

const FIELDS =
  'model input instructions tools tool_choice max_output_tokens store stream include reasoning text'.split(
    ' ',
  );
const ITEM_FIELDS = {
  message: ['role', 'content', 'id', 'status', 'phase'],
  function_call: ['call_id', 'name', 'arguments', 'id', 'status', 'namespace'],
  function_call_output: ['call_id', 'output', 'id', 'status'],
  reasoning: ['id', 'summary', 'encrypted_content'],
  additional_tools: ['role', 'tools'],
};
const takesAdditions = (model) => /^(gpt-(4\.1|5|6)|o3)/.test(model);
const takesMarks = (model) => /^gpt-(5\.6|6)/.test(model);
export const reasons = (model) => /^(gpt-(5|6|future)|o\d)/.test(model);

/** Reasoning is sealed for one item, model and organisation. */
export const seal = (id, model, organisation) =>
  createHash('sha256').update(`${id} ${model} ${organisation}`).digest('base64');

const partsOf = (item) => [item.content, item.output].filter(Array.isArray).flat();
const toolsIn = (body) => [...(body.tools ?? []), ...body.input.flatMap((item) => item.tools ?? [])];

/** The names of the tools that a request offers, whether in its list or in its input. */
export const offeredIn = (body) => toolsIn(body).map(({ name }) => name);

/** One string for each tool and item of a request, in the order in which the cache sees them. */
export const prefixOf = (body) => [...(body.tools ?? []), ...body.input].map((item) => JSON.stringify(item));

export const countTokens = (body) =>
  prefixOf(body).reduce((sum, text) => sum + Math.ceil(text.length / 4), 0);

export const hasForeignReasoning = (body, organisation) =>
  body.input.some(
    ({ type, id, encrypted_content }) =>
      type === 'reasoning' && encrypted_content !== seal(id, body.model, organisation),
  );

function* faultsInItem(item, model) {
  const { type = 'message', ...fields } = item;
  for (const field of Object.keys(fields))
    if (!ITEM_FIELDS[type]?.includes(field)) yield `unknown field ${field} in ${type}`;
  if (type === 'message' && item.content.length === 0 && !item.id) yield 'a message is empty';
  if (item.phase && item.role !== 'assistant') yield 'only the assistant has phases';
  if ('call_id' in item && !/^.{1,64}$/.test(item.call_id)) yield 'a call_id must have 1 to 64 characters';
  if (type === 'function_call' && typeof item.arguments !== 'string') yield 'arguments must be a string';
  if (type === 'additional_tools' && (item.role !== 'developer' || !takesAdditions(model)))
    yield 'additional_tools is not supported here';
  for (const part of partsOf(item)) {
    if (!part.type.startsWith(item.role === 'assistant' ? 'output_' : 'input_'))
      yield `${part.type} is out of place`;
    if (part.prompt_cache_breakpoint && !takesMarks(model)) yield 'this model takes no cache breakpoints';
    if (part.type === 'input_image' && !part.image_url?.startsWith('data:image/'))
      yield 'an image needs a data URL';
    if (part.type === 'input_file' && !(part.filename && part.file_data?.startsWith('data:')))
      yield 'a file needs a name and a data URL';
  }
}

export function* faultsIn(body) {
  const { model, input } = body;
  const idsOf = (type) => input.filter((item) => item.type === type).map(({ call_id }) => call_id);
  const [asked, answered, names] = [idsOf('function_call'), idsOf('function_call_output'), offeredIn(body)];

  for (const field of Object.keys(body)) if (!FIELDS.includes(field)) yield `unknown field ${field}`;
  if (!/^(gpt-|o\d|local-)/.test(model)) yield `the model ${model} does not exist`;
  if (!reasons(model) && (body.reasoning || body.include?.includes('reasoning.encrypted_content')))
    yield 'encrypted reasoning is not supported with this model';
  if (new Set(names).size < names.length) yield 'tool names must be unique';
  if (new Set(asked).size < asked.length) yield 'call ids must be unique';
  if (String(asked.toSorted()) !== String(answered.toSorted())) yield 'calls and outputs do not pair up';

  for (const { type, name, parameters, strict } of toolsIn(body)) {
    if (type !== 'function' || !/^[\w-]{1,64}$/.test(name)) yield `illegal tool ${name}`;
    if (parameters?.type !== 'object' || !parameters.properties) yield `${name} needs an object schema`;
    if (strict && parameters.additionalProperties !== false) yield `${name} cannot be strict`;
  }

  // An id ends in the number of the response that made it.
  const responseOf = (item) => item?.id?.split('_').at(-1);
  const reasoned = new Set(input.filter(({ type }) => type === 'reasoning').map(responseOf));
  for (const [index, item] of input.entries()) {
    yield* faultsInItem(item, model);
    if (item.type === 'reasoning') {
      if (!item.encrypted_content) yield `${item.id} not found: items are not persisted when store is false`;
      if (responseOf(input[index + 1]) !== responseOf(item))
        yield `${item.id} lacks its required following item`;
    } else if (item.id && reasons(model) && !reasoned.has(responseOf(item))) {
      yield `${item.id} lacks its required reasoning item`;
    }
  }
}

/**
 * Newer models write at marks and at the end of a request. Older ones match any prefix, in blocks of 128.
 * A token is four characters, and nothing expires.
 */
export function promptCache(minimum = 1024) {
  const written = new Set();
  return (body) => {
    const hash = createHash('sha256').update(body.model);
    const marked = takesMarks(body.model);
    let tokens = 0;
    const prefixes = prefixOf(body)
      .map((text, index, all) => ({
        key: hash.update(text).copy().digest('hex'),
        tokens: (tokens += Math.ceil(text.length / 4)),
        writes: !marked || index === all.length - 1 || text.includes('"prompt_cache_breakpoint"'),
      }))
      .filter((prefix) => prefix.tokens >= minimum);
    const read = prefixes.findLast(({ key }) => written.has(key))?.tokens ?? 0;
    for (const { key, writes } of prefixes) if (writes) written.add(key);
    return {
      input_tokens: tokens,
      input_tokens_details: {
        cached_tokens: marked ? read : read - (read % 128),
        cache_write_tokens: marked && prefixes.length > 0 ? tokens - read : 0,
      },
    };
  };
}
