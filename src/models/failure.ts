import { ModelError, type FailureKind } from '../agent/model.ts';
import { isHeaderSafe } from '../skills/text.ts';
import type { Endpoint } from './provider.ts';

/** An SDK's error, in terms that are the same for every provider. */
export interface ApiFault {
  /** False when the request never got a response. */
  reached: boolean;
  status?: number;
  /** The API's error type or code, and its message. */
  detail: string;
}

function classify({ reached, status, detail }: ApiFault, host: string): [FailureKind, string] {
  if (!reached) {
    return [
      'network',
      `Could not reach ${host}. You may be offline, or it may not accept requests from a browser (CORS).`,
    ];
  }
  if (/\bCORS\b/.test(detail)) {
    return [
      'cors',
      'This organisation does not allow requests from a browser (CORS). Use another key, or a proxy as the base URL.',
    ];
  }
  if (status === 401) return ['key', 'The API key was not accepted. Check it in Settings.'];
  if (status === 402 || status === 403 || /insufficient_quota|credit balance/.test(detail))
    return ['key', 'This key may not make that request. Check its billing and permissions.'];
  if (status === 429 || /rate_limit/.test(detail))
    return ['rate-limit', 'The rate limit was reached. Wait a little, then retry.'];
  if (status === 413 || /prompt is too long|context.(length|window)/i.test(detail)) {
    return [
      'context',
      'The thread no longer fits the model’s context. Start a new thread, or choose a larger model and retry.',
    ];
  }
  if ((status ?? 0) >= 500 || (!status && /overloaded|^(server|api)_error/i.test(detail)))
    return ['overloaded', 'The API is overloaded or failing. Retry in a moment.'];
  if (status === 404)
    return ['request', `${host} does not know this model or path. Check the model and the base URL.`];
  if (status === undefined && !/^(invalid_|\w+_policy)/.test(detail))
    return ['cut', 'The reply was cut off before it finished. Nothing of it was kept.'];
  return ['request', 'The API refused the request.'];
}

/** A header cannot hold such a key, and the browser's own error would not say so. */
export function checkKey({ apiKey }: Endpoint): void {
  if (isHeaderSafe(apiKey)) return;
  const message =
    'The API key holds a character that no key has, perhaps an invisible one. Paste it again in Settings.';
  throw new ModelError({ kind: 'key', message });
}

export const refusesThinking = ({ status, detail }: ApiFault): boolean =>
  status === 400 &&
  /encrypted.content|signature\W+in\W+thinking|bound to a different conversation/i.test(detail);

export function toModelError(fault: ApiFault, { baseUrl, apiKey }: Endpoint): ModelError {
  const [kind, message] = classify(fault, URL.canParse(baseUrl) ? new URL(baseUrl).host : 'the base URL');
  // Some endpoints quote the key back, and failures are stored.
  const detail = fault.detail.replaceAll(apiKey, '[key]').slice(0, 2000);
  return new ModelError({ kind, message, detail: fault.reached ? detail : undefined });
}
