import { createHash } from 'node:crypto';
import type { Plugin } from 'vite';
import { FRAME_SCRIPT } from '../src/tools/sandbox/frame-script.ts';

const frameScript = `'sha256-${createHash('sha256').update(FRAME_SCRIPT).digest('base64')}'`;

const POLICY = {
  'default-src': ["'none'"],
  // A sandbox frame inherits this policy, and needs all but 'self' here and in worker-src.
  'script-src': ["'self'", frameScript, "'wasm-unsafe-eval'", 'blob:'],
  // The editor and the split panes set styles from script.
  'style-src': ["'self'", "'unsafe-inline'"],
  'img-src': ["'self'", 'blob:', 'data:'],
  'font-src': ["'self'"],
  // Model endpoints and MCP servers are wherever the user says they are.
  'connect-src': ["'self'", 'https:', 'http:'],
  'worker-src': ["'self'", 'data:'],
  'manifest-src': ["'self'"],
  'base-uri': ["'none'"],
  'form-action': ["'none'"],
};

/** Writes the policy into the page itself, as a static host sets no headers. */
export function contentSecurityPolicy(): Plugin {
  const content = Object.entries(POLICY)
    .map(([directive, sources]) => `${directive} ${sources.join(' ')}`)
    .join('; ');
  return {
    name: 'content-security-policy',
    apply: 'build',
    transformIndexHtml: () => [
      { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content }, injectTo: 'head-prepend' },
    ],
  };
}
