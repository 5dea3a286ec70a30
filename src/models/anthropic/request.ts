import type {
  BetaContentBlockParam as Block,
  BetaMessageParam,
  BetaTool,
  BetaToolResultBlockParam,
  MessageCreateParamsBase,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Layer, LayerIn, Prompt } from '../../agent/layers.ts';
import type { ModelSetup } from '../../agent/model.ts';
import type { Media, ToolDefinition } from '../../agent/tool.ts';
import { messagesToSend } from '../thinking.ts';

type Role = BetaMessageParam['role'];

const ROLES: Record<Layer['slot'], Role> = {
  tools: 'system',
  system: 'system',
  addition: 'system',
  removal: 'system',
  user: 'user',
  result: 'user',
  reply: 'assistant',
};

const toTool = ({ name, description, inputSchema }: ToolDefinition): BetaTool => ({
  name,
  description,
  input_schema: inputSchema as BetaTool.InputSchema,
});

function mediaContent(text: string, { mediaType, base64: data }: Media): BetaToolResultBlockParam['content'] {
  return [
    { type: 'text', text },
    mediaType === 'application/pdf'
      ? { type: 'document', source: { type: 'base64', media_type: mediaType, data } }
      : { type: 'image', source: { type: 'base64', media_type: mediaType as 'image/png', data } },
  ];
}

function replyBlocks({ reply }: LayerIn<'reply'>, keepsThinking: boolean): Block[] {
  return reply.parts.flatMap((part): Block[] => {
    if (part.type === 'call') return [{ type: 'tool_use', id: part.id, name: part.name, input: part.input }];
    if (part.type === 'text') return part.text.trim() ? [{ type: 'text', text: part.text }] : [];
    return keepsThinking && part.native?.provider === 'anthropic' ? [part.native.value as Block] : [];
  });
}

function blocksOf(layer: Layer, { known }: ModelSetup): Block[] {
  switch (layer.slot) {
    case 'reply':
      // Thinking from an unknown model is sent to that model alone.
      return replyBlocks(layer, layer.model.known || !known);
    case 'result': {
      const { text, media, isError } = layer.output;
      const content = media ? mediaContent(text, media) : text;
      return [{ type: 'tool_result', tool_use_id: layer.id, content, ...(isError && { is_error: true }) }];
    }
    case 'addition':
      return [
        { type: 'tool_addition', tool: { type: 'tool_definition', definition: toTool(layer.definition) } },
      ];
    case 'removal':
      return [{ type: 'tool_removal', tool: { type: 'tool_reference', name: layer.name } }];
    default:
      return [{ type: 'text', text: layer.text }];
  }
}

function markForCache<Item extends object>(items: Item[] | undefined): Item[] | undefined {
  if (items?.length) items.push({ ...items.pop()!, cache_control: { type: 'ephemeral' } });
  return items;
}

function toMessages(prompt: Prompt): BetaMessageParam[] {
  // A signature binds everything before it. Known models are told to drop thinking that no longer fits;
  // for others it is dropped here.
  const layers = messagesToSend(prompt, prompt.model.known ? 0 : prompt.stableFrom);
  const messages: { role: Role; content: Block[] }[] = [];
  for (const layer of layers) {
    const blocks = blocksOf(layer, prompt.model);
    const last = messages.at(-1);
    if (last?.role === ROLES[layer.slot]) last.content.push(...blocks);
    else if (blocks.length > 0) messages.push({ role: ROLES[layer.slot], content: blocks });
  }

  // The cache looks back only 20 blocks from a mark, so the end of the previous request is marked too.
  const lastReply = messages.findLastIndex(({ role }) => role === 'assistant');
  markForCache(messages[lastReply - 1]?.content);
  if (lastReply < messages.length - 1) markForCache(messages.at(-1)?.content);
  return messages as BetaMessageParam[];
}

/** The betas depend on the model alone, as changing them within a thread blinds the cache diagnostics. */
export function toRequest(prompt: Prompt): MessageCreateParamsBase {
  const { id, known, maxTokens, thinks, toolChanges } = prompt.model;
  const betas = [
    ...(toolChanges === 'none' ? [] : ['inline-tools-2026-09-15']),
    ...(thinks ? ['thinking-binding-controls-2026-08-01'] : []),
  ];
  return {
    model: id,
    max_tokens: maxTokens,
    ...(betas.length > 0 && { betas }),
    ...(thinks && {
      thinking: {
        type: 'adaptive',
        display: 'summarized',
        block_binding: { prefix_mismatch_behavior: 'drop_block' },
      },
    }),
    ...(known && {
      diagnostics: { previous_message_id: prompt.previousId?.startsWith('msg') ? prompt.previousId : null },
    }),
    tools: markForCache(prompt.tools.map(({ definition }) => toTool(definition))),
    system: markForCache(prompt.system.map(({ text }) => ({ type: 'text' as const, text }))),
    messages: toMessages(prompt),
  };
}
