import { unlessAborted } from '../agent/abort.ts';
import type { Prompt } from '../agent/layers.ts';
import { callsOf, type CallOptions, type Reply } from '../agent/model.ts';
import { checkKey, refusesThinking, toModelError, type ApiFault } from './failure.ts';
import type { Adapter, Endpoint } from './provider.ts';
import { withoutThinking } from './thinking.ts';

/** What differs from one provider's SDK to another's. */
export interface Sdk {
  call(endpoint: Endpoint, prompt: Prompt, options: CallOptions): Promise<Reply>;
  countTokens(endpoint: Endpoint, prompt: Prompt): Promise<number>;
  listModels(endpoint: Endpoint): Promise<string[]>;
  toFault(error: unknown): ApiFault;
}

const SENT_AGAIN =
  'The API could not verify earlier thinking, which may come from another key or endpoint. This call was sent again without it.';

/** Thinking that cannot be verified would otherwise fail every later call of the thread. */
async function callOrShedThinking(
  sdk: Sdk,
  endpoint: Endpoint,
  prompt: Prompt,
  options: CallOptions,
): Promise<Reply> {
  try {
    return await sdk.call(endpoint, prompt, options);
  } catch (error) {
    if (!refusesThinking(sdk.toFault(error))) throw error;
    const reply = await sdk.call(endpoint, withoutThinking(prompt, prompt.length), options);
    return { ...reply, thinkingRefused: true, note: `${SENT_AGAIN} ${reply.note ?? ''}`.trim() };
  }
}

/** Some compatible endpoints repeat their ids, or make ones that another provider would refuse. */
function withPortableIds(reply: Reply, { history, length }: Prompt): Reply {
  const earlier = history.flatMap((layer) => (layer.slot === 'reply' ? callsOf(layer.reply) : []));
  const taken = new Set(earlier.map(({ id }) => id));
  const parts = reply.parts.map((part, index) => {
    if (part.type !== 'call') return part;
    const isPortable = /^[\w-]{1,64}$/.test(part.id ?? '') && !taken.has(part.id);
    taken.add(part.id);
    return isPortable ? part : { ...part, id: `renamed_${length}_${index}` };
  });
  return { ...reply, parts };
}

export function adapterFor(sdk: Sdk): Adapter {
  async function explained<Result>(endpoint: Endpoint, work: () => Promise<Result>): Promise<Result> {
    checkKey(endpoint);
    return work().catch((error: unknown) => {
      throw toModelError(sdk.toFault(error), endpoint);
    });
  }

  return {
    createModel: (setup, endpoint) => ({
      setup,
      source: 'live',
      async call(prompt, options) {
        // An SDK that is waiting to retry may not notice a stop until the wait is over.
        const reply = await explained(endpoint, () =>
          unlessAborted(callOrShedThinking(sdk, endpoint, prompt, options), options.signal),
        );
        return withPortableIds(reply, prompt);
      },
      countTokens: (prompt) => explained(endpoint, () => sdk.countTokens(endpoint, prompt)),
    }),
    listModels: (endpoint) => explained(endpoint, () => sdk.listModels(endpoint)),
  };
}
