import type {
  FunctionTool,
  ResponseCreateParamsBase,
  ResponseFunctionCallOutputItemList,
  ResponseInputItem as Item,
  ResponseInputText,
} from 'openai/resources/responses/responses';
import type { Layer, LayerIn, Prompt } from '../../agent/layers.ts';
import type { ReplyPart } from '../../agent/model.ts';
import type { Media, ToolDefinition } from '../../agent/tool.ts';
import { messagesToSend } from '../thinking.ts';
import type { ItemMarks } from './reply.ts';

/** Strict mode is the API's default, and refuses ordinary schemas such as those with optional properties. */
const toTool = ({ name, description, inputSchema }: ToolDefinition): FunctionTool => ({
  type: 'function',
  name,
  description,
  parameters: { ...inputSchema, properties: inputSchema.properties ?? {} },
  strict: false,
});

function mediaOutput(text: string, { mediaType, base64 }: Media): ResponseFunctionCallOutputItemList {
  const url = `data:${mediaType};base64,${base64}`;
  return [
    { type: 'input_text', text },
    mediaType === 'application/pdf'
      ? { type: 'input_file', filename: 'document.pdf', file_data: url }
      : { type: 'input_image', image_url: url },
  ];
}

const nativeOf = ({ native }: ReplyPart): unknown =>
  native?.provider === 'openai' ? native.value : undefined;

/**
 * Reasoning is valid only for the model that did it, in front of the items that it led to, and the API ties
 * the two by id. So a reply goes back either whole with its ids, or with neither reasoning nor ids.
 */
function replyItems({ reply, model }: LayerIn<'reply'>, modelId: string): Item[] {
  const end = reply.parts.findLastIndex(({ type }) => type === 'text' || type === 'call');
  const parts = reply.parts.slice(0, end + 1);
  const whole =
    model.id === modelId &&
    reply.stop !== 'cut-short' &&
    parts.some(({ type }) => type === 'thinking') &&
    parts.every(nativeOf);

  return parts.flatMap((part): Item[] => {
    const { id, phase, namespace } = (nativeOf(part) ?? {}) as ItemMarks;
    if (part.type === 'call') {
      const call = { call_id: part.id, name: part.name, namespace, arguments: JSON.stringify(part.input) };
      return [{ type: 'function_call', ...(whole && { id }), ...call }];
    }
    if (part.type !== 'text') return whole ? [nativeOf(part) as Item] : [];
    const message = { type: 'message', role: 'assistant', phase } as const;
    if (!whole) return part.text.trim() ? [{ ...message, content: part.text }] : [];
    const content = [{ type: 'output_text' as const, text: part.text, annotations: [] }];
    return [{ ...message, id: id!, status: 'completed', content }];
  });
}

function itemsOf(layer: Layer, modelId: string): Item[] {
  switch (layer.slot) {
    case 'reply':
      return replyItems(layer, modelId);
    case 'result': {
      const { text, media } = layer.output;
      const output = media ? mediaOutput(text, media) : text;
      return [{ type: 'function_call_output', call_id: layer.id, output }];
    }
    case 'addition':
      return [{ type: 'additional_tools', role: 'developer', tools: [toTool(layer.definition)] }];
    default:
      return [{ type: 'message', role: 'user', content: layer.text }];
  }
}

/** The API marks the end of each request itself. This mark lets other threads reuse the system prompt. */
function systemItems({ system, model }: Prompt): Item[] {
  const content = system.map(({ text }): ResponseInputText => ({ type: 'input_text', text }));
  const last = content.at(-1);
  if (last && model.caching === 'marked') last.prompt_cache_breakpoint = { mode: 'explicit' };
  return last ? [{ type: 'message', role: 'developer', content }] : [];
}

/** Reasoning summaries are not asked for, as the API refuses that for unverified organisations. */
export function toRequest(prompt: Prompt): ResponseCreateParamsBase {
  const { id, maxTokens, thinks } = prompt.model;
  return {
    model: id,
    max_output_tokens: maxTokens,
    store: false,
    ...(thinks && { include: ['reasoning.encrypted_content'] }),
    tools: prompt.tools.map(({ definition }) => toTool(definition)),
    input: [...systemItems(prompt), ...messagesToSend(prompt).flatMap((layer) => itemsOf(layer, id))],
  };
}
