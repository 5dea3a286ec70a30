import { pacer } from '../agent/pace.ts';
import type { Endpoint } from './provider.ts';

/** From here a body goes as a blob, which the browser's inspector, if it is open, does not stop the page to copy. */
const LARGE_BODY_CHARS = 200_000;

interface Connection {
  baseURL: string;
  apiKey: string;
  dangerouslyAllowBrowser: true;
  fetch: typeof fetch;
}

/** The options that both SDKs take, for one request. */
export function connectionTo({ baseUrl, apiKey }: Endpoint): Connection {
  const pace = pacer();
  return {
    baseURL: baseUrl,
    apiKey,
    dangerouslyAllowBrowser: true,
    async fetch(url, { body, ...init } = {}) {
      // Making a very large request and sending it would together be a stutter.
      await pace();
      const isLarge = typeof body === 'string' && body.length > LARGE_BODY_CHARS;
      // A redirect would take the thread, and perhaps the key, to another address.
      return fetch(url, { ...init, body: isLarge ? new Blob([body]) : body, redirect: 'error' });
    },
  };
}
