import { FRAME_SCRIPT } from './frame-script.ts';

// The worker inherits this policy, which leaves it no way to make a request.
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src data:";

export interface Program {
  /** A self-contained module whose default export takes a port. */
  source: string;
  type: WorkerType;
}

/**
 * Runs a program in a worker inside a hidden frame with an origin of its own: no network, and none of the
 * page's storage. The port is its only way out. `signal` ends it, even in an endless loop.
 */
export function isolate({ source, type }: Program, signal: AbortSignal): MessagePort {
  signal.throwIfAborted();
  const { port1, port2 } = new MessageChannel();
  const frame = document.createElement('iframe');
  frame.hidden = true;
  frame.title = 'Script sandbox';
  frame.sandbox.add('allow-scripts');
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;
  const program = new Blob([source], { type: 'text/javascript' });
  frame.addEventListener('load', () => frame.contentWindow?.postMessage({ program, type }, '*', [port2]), {
    once: true,
  });
  signal.addEventListener('abort', () => frame.remove(), { once: true });
  document.body.append(frame);
  return port1;
}
