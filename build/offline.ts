import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** Writes `sw.js`. The page registers it, and decides when an update is let in: see src/ui/offline/. */
export const offline = (): Plugin[] =>
  VitePWA({
    injectRegister: false,
    manifest: false,
    workbox: {
      globPatterns: ['**/*.{html,js,css,svg}', 'assets/inter-latin-wght-*'],
      globIgnores: ['assets/{python,pyodide}*'],
      maximumFileSizeToCacheInBytes: 8 * 2 ** 20,
      ignoreURLParametersMatching: [/./],
      // Routes are in the hash, so any other path is some other site's.
      navigateFallback: null,
      // The first visit is served from the cache too, without a reload.
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      // Python and the fonts of other scripts are large, so they are saved when they are first used.
      runtimeCaching: [
        {
          urlPattern: ({ url }) => url.href.startsWith(new URL('assets/', location.href).href),
          handler: 'CacheFirst',
          options: { cacheName: 'skillscope-on-demand', expiration: { maxEntries: 30 } },
        },
      ],
    },
  });
