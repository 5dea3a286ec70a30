import type { Permission } from '../../agent/tool.ts';

export type Answer = 'once' | 'thread' | 'deny';

const scopeOf = (permission: Permission): string =>
  JSON.stringify(permission.kind === 'mcp' ? [permission.server, permission.tool] : permission.names);

/** Asks the user before anything with real effects. What was allowed for a thread is forgotten on reload. */
export class Permissions {
  #pending = $state.raw<{ permission: Permission; answer: (answer: Answer) => void }>();
  readonly #allowed = new Set<string>();

  get pending(): { permission: Permission; answer: (answer: Answer) => void } | undefined {
    return this.#pending;
  }

  async ask(permission: Permission, threadId: string, signal: AbortSignal): Promise<boolean> {
    const scope = `${threadId} ${scopeOf(permission)}`;
    if (signal.aborted) return false;
    if (this.#allowed.has(scope)) return true;
    const answer = await new Promise<Answer>((resolve) => {
      this.#pending = { permission, answer: resolve };
      signal.addEventListener('abort', () => resolve('deny'), { once: true });
    });
    this.#pending = undefined;
    if (answer === 'thread') this.#allowed.add(scope);
    return answer !== 'deny';
  }
}
