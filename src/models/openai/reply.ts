import type { Response, ResponseOutputItem, ResponseUsage } from 'openai/resources/responses/responses';
import type { Reply, ReplyPart, Usage } from '../../agent/model.ts';
import type { JsonObject } from '../../agent/tool.ts';
import { isMapping } from '../../skills/yaml.ts';
import { AT_LENGTH_LIMIT, declined, endedEarly, type Ending } from '../stops.ts';

/** What a message or a call takes back to the API, besides its text or input. */
export interface ItemMarks {
  id?: string;
  phase?: 'commentary' | 'final_answer';
  namespace?: string;
}

const native = (value: unknown): ReplyPart['native'] => ({ provider: 'openai', value });

function parseInput(json: string): JsonObject | undefined {
  try {
    const input: unknown = JSON.parse(json || '{}');
    return isMapping(input) ? input : undefined;
  } catch {
    return undefined;
  }
}

function toParts(item: ResponseOutputItem): ReplyPart[] {
  switch (item.type) {
    case 'message': {
      const text = item.content.map((part) => (part.type === 'output_text' ? part.text : '')).join('');
      const marks: ItemMarks = { id: item.id, phase: item.phase ?? undefined };
      return [{ type: 'text', text, native: native(marks) }];
    }
    case 'function_call': {
      const input = parseInput(item.arguments);
      const marks: ItemMarks = { id: item.id, namespace: item.namespace };
      return input ? [{ type: 'call', id: item.call_id, name: item.name, input, native: native(marks) }] : [];
    }
    case 'reasoning': {
      const { type, id, summary = [], content, encrypted_content } = item;
      const text = [...summary, ...(content ?? [])].map((part) => part.text).join('\n\n');
      // The API stores nothing for us, so reasoning can go back only in its encrypted form.
      const sealed = encrypted_content && { native: native({ type, id, summary, encrypted_content }) };
      return [{ type: 'thinking', text, ...sealed }];
    }
    default:
      return [];
  }
}

function toEnding({ status, incomplete_details, output }: Response): Ending {
  const refusal = output
    .flatMap((item) => (item.type === 'message' ? item.content : []))
    .find((part) => part.type === 'refusal');
  if (refusal) return declined(refusal.refusal);
  const reason = incomplete_details?.reason;
  if (reason === 'content_filter') return declined('A content filter stopped the reply.');
  if (reason === 'max_output_tokens') return AT_LENGTH_LIMIT;
  if (status === 'incomplete') return endedEarly(reason ?? 'no reason given');

  const calls = output.filter((item) => item.type === 'function_call');
  if (calls.some((call) => !parseInput(call.arguments))) {
    return {
      stop: 'cut-short',
      note: 'The model gave a tool input that is no JSON object, so no tool was run.',
    };
  }
  return { stop: calls.length > 0 ? 'tool-use' : 'done' };
}

/** OpenAI's count of input includes what was read from the cache and written to it. */
function toUsage({ input_tokens, input_tokens_details, output_tokens }: ResponseUsage): Usage {
  const cacheRead = input_tokens_details?.cached_tokens ?? 0;
  const cacheWrite = input_tokens_details?.cache_write_tokens ?? 0;
  return { uncached: input_tokens - cacheRead - cacheWrite, cacheRead, cacheWrite, output: output_tokens };
}

export const toReply = (response: Response): Reply => ({
  ...toEnding(response),
  id: response.id,
  parts: response.output.flatMap(toParts),
  usage: response.usage ? toUsage(response.usage) : undefined,
});
