import { messagesOf, type Layer, type Prompt } from '../agent/layers.ts';

/** The prompt with no thinking in the replies before index `end` of its history. */
export function withoutThinking(prompt: Prompt, end: number): Prompt {
  if (end <= 0) return prompt;
  const history = prompt.history.slice(0, prompt.length).map((layer, index) => {
    if (layer.slot !== 'reply' || index >= end) return layer;
    const parts = layer.reply.parts.filter(({ type }) => type === 'text' || type === 'call');
    return { ...layer, reply: { ...layer.reply, parts } };
  });
  return { ...prompt, history };
}

/** The layers that go out as messages. Thinking is kept from index `from`, unless an API has refused it. */
export function messagesToSend(prompt: Prompt, from = 0): Layer[] {
  const refused = prompt.history.findLastIndex(
    (layer, index) => index < prompt.length && layer.slot === 'reply' && layer.reply.thinkingRefused,
  );
  return messagesOf(withoutThinking(prompt, Math.max(from, refused)));
}
