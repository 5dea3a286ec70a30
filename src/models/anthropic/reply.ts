import type { BetaContentBlock, BetaMessage } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Reply, ReplyPart } from '../../agent/model.ts';
import type { JsonObject } from '../../agent/tool.ts';
import { AT_LENGTH_LIMIT, declined, endedEarly, type Ending } from '../stops.ts';

function toPart(block: BetaContentBlock): ReplyPart {
  if (block.type === 'text') return { type: 'text', text: block.text };
  if (block.type === 'tool_use')
    return { type: 'call', id: block.id, name: block.name, input: block.input as JsonObject };
  const native = { provider: 'anthropic', value: block } as const;
  return block.type === 'thinking'
    ? { type: 'thinking', text: block.thinking, native }
    : { type: 'opaque', native };
}

function toEnding({ stop_reason, stop_details }: BetaMessage): Ending {
  switch (stop_reason) {
    case 'end_turn':
    case 'stop_sequence':
      return { stop: 'done' };
    case 'tool_use':
      return { stop: 'tool-use' };
    case 'pause_turn':
    case 'compaction':
      return { stop: 'paused' };
    case 'refusal':
      return declined(
        stop_details?.type === 'refusal' ? (stop_details.explanation ?? stop_details.category) : null,
      );
    case 'schema_enforcement_failed':
      return { stop: 'refused', note: 'The model could not produce input that fits a tool’s schema.' };
    case 'max_tokens':
      return AT_LENGTH_LIMIT;
    case 'model_context_window_exceeded':
      return { stop: 'cut-short', note: 'The model’s context is full. Start a new thread to go on.' };
    default:
      return endedEarly(stop_reason ?? 'no reason given');
  }
}

export function toReply(message: BetaMessage): Reply {
  const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens } = message.usage;
  return {
    ...toEnding(message),
    id: message.id,
    parts: message.content.map(toPart),
    usage: {
      uncached: input_tokens,
      cacheRead: cache_read_input_tokens ?? 0,
      cacheWrite: cache_creation_input_tokens ?? 0,
      output: output_tokens,
    },
    cacheMiss: message.diagnostics?.cache_miss_reason?.type,
    droppedThinking: message.input_transformations?.filter(({ type }) => type === 'thinking_dropped').length,
  };
}
