import { isHeaderSafe, isWebUrl } from '../../skills/text.ts';

export interface McpServer {
  /** Also the label of its tools. */
  name: string;
  url: string;
  /** Empty for none. `null` where one was given, but has not been remembered. */
  token: string | null;
}

export interface ToolStatus {
  /** The name that the model, skills and roles know it by. */
  name: string;
  description: string;
  offered: boolean;
  /** Why it is not offered, or why it goes by another name than on its server. */
  note?: string;
}

export interface ServerStatus {
  server: McpServer;
  connecting: boolean;
  problem?: string;
  tools: ToolStatus[];
}

export function findServerFault(
  { name, url, token }: McpServer,
  others: readonly McpServer[],
): string | undefined {
  if (!/^[\w-]{1,32}$/.test(name)) return 'Give the server a name of up to 32 of a-z, A-Z, 0-9, _ and -.';
  if (others.some((other) => other.name === name)) return `There is already a server named “${name}”.`;
  if (!isWebUrl(url)) return 'Enter the server’s full URL, starting with https:// or http://.';
  const { username, password } = new URL(url);
  if (username || password) return 'A browser sends no user name or password in a URL. Use a bearer token.';
  if (!isHeaderSafe(token ?? '')) return 'The token holds a character that no token has. Paste it again.';
}
