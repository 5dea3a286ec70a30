import { call, nextMessage } from '../ports.ts';
import type { ShellJob, ShellMessage } from '../protocol.ts';
import { runShell } from './run-shell.ts';

export default async function main(page: MessagePort): Promise<void> {
  const job = await nextMessage<ShellJob>(page);
  const outOfTime = new AbortController();
  page.onmessage = () => outOfTime.abort();
  const ask = <T>(message: ShellMessage): Promise<T> => call(page, message);
  const outcome = await runShell(job, outOfTime.signal, {
    read: (paths) => ask({ kind: 'read', paths }),
    spawn: (runtime, packages) => ask({ kind: 'spawn', runtime, packages }),
    kill: () => page.postMessage({ kind: 'kill' }),
    install: (packages) => ask({ kind: 'install', packages }),
  });
  page.postMessage(outcome);
}
