import type { Plugin } from 'vite';

/** lightning-fs always imports its own backends. Ours replaces them, so they would be dead weight on the first screen. */
export const withoutStockBackends = (): Plugin => ({
  name: 'without-stock-backends',
  apply: 'build',
  load: {
    filter: { id: /lightning-fs\/src\/(Default|Memory)Backend\.js$/ },
    handler: () => 'module.exports = undefined;',
  },
});
