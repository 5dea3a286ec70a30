import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { messageOf } from '../../skills/text.ts';
import type { McpServer } from './server.ts';

const DETAIL_CHARS = 500;
const PROBE_MS = 2000;

export const statusOf = (error: unknown): number | undefined =>
  error instanceof SdkHttpError ? error.status : undefined;

export const isTimeout = (error: unknown): boolean =>
  error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;

/** An error that the server itself gave, for one request. */
export const isAnswer = (error: unknown): boolean => error instanceof ProtocolError;

const isUnreachable = (error: unknown): boolean =>
  error instanceof TypeError || (error instanceof Error && error.cause instanceof TypeError);

/** A browser gives one error for a dead server and for CORS. A request whose answer goes unread tells which. */
const answersAtAll = (url: string): Promise<boolean> =>
  fetch(url, {
    method: 'HEAD',
    mode: 'no-cors',
    credentials: 'omit',
    signal: AbortSignal.timeout(PROBE_MS),
  }).then(
    () => true,
    () => false,
  );

/** In plain words. It may be stored in a thread, so it holds neither the token nor the URL's path. */
export async function explain(error: unknown, { url, token }: McpServer): Promise<string> {
  const { host } = new URL(url);
  const status = statusOf(error);
  const message = messageOf(error);
  if (isTimeout(error)) return `${host} did not answer in time.`;
  if (status === 401 || status === 403) {
    return token
      ? `${host} did not accept the token, or this page’s origin (HTTP ${status}).`
      : `${host} wants a bearer token, or refuses this page’s origin (HTTP ${status}).`;
  }
  if (status !== undefined && (status === 0 || (status >= 300 && status < 400))) {
    return `${host} redirects this URL, and redirects are not followed. Enter the address that it leads to.`;
  }
  if (status === 404 || status === 405 || /Unexpected content type/.test(message)) {
    return `There is no Streamable HTTP server at this path on ${host}. Such URLs often end in /mcp.`;
  }
  if (status === 400 && /session/i.test(message)) {
    return `${host} expects a session id that this page cannot read. Its CORS settings must expose Mcp-Session-Id.`;
  }
  if (isUnreachable(error)) {
    return (await answersAtAll(url))
      ? `${host} answers, but not to this page. Its CORS settings must allow this origin, and the Authorization, Content-Type and Mcp-* headers.`
      : `Could not reach ${host}. Check that it is running and that the URL is right.`;
  }
  if (/^Invalid result for tools\/list/.test(message)) {
    return `${host} lists a tool in a form that MCP does not allow. Each input schema must have “type: object”.`;
  }
  // Some servers quote the token back.
  const detail = (token ? message.replaceAll(token, '[token]') : message).slice(0, DETAIL_CHARS);
  return isAnswer(error) ? detail : `${host} failed${status ? ` with HTTP ${status}` : ''}. ${detail}`;
}
