import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';
import { contentSecurityPolicy } from './build/content-security-policy.ts';
import { exampleRun } from './build/example-run.ts';
import { offline } from './build/offline.ts';
import { replayTemplate } from './build/replay-template.ts';
import { sandboxPrograms } from './build/sandbox-programs.ts';
import { withoutStockBackends } from './build/without-stock-backends.ts';
import manifest from './package.json' with { type: 'json' };

// Browser storage belongs to an origin, so another port would show another, empty library.
const address = { host: 'localhost', port: manifest.config.port, strictPort: true };

export default defineConfig({
  base: './',
  plugins: [
    svelte(),
    exampleRun(),
    contentSecurityPolicy(),
    sandboxPrograms(),
    withoutStockBackends(),
    replayTemplate(),
    offline(),
  ],
  server: address,
  preview: address,
  build: {
    target: 'es2023',
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
  worker: { format: 'es' },
  test: { include: ['tests/unit/**/*.test.ts'], testTimeout: 60_000 },
});
