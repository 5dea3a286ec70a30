import { runnerImport, type Plugin } from 'vite';

const ID = 'virtual:example-run';

/**
 * The events of the first screen's example, from a run of the real loop at build time.
 * A first visit can then draw them without loading the tools or their schema validator.
 */
export const exampleRun = (): Plugin => ({
  name: 'example-run',
  resolveId: { filter: { id: new RegExp(`^${ID}$`) }, handler: () => `\0${ID}` },
  load: {
    filter: { id: new RegExp(`^\0${ID}$`) },
    async handler() {
      const { module } = await runnerImport<{ default: unknown }>('./build/record-example.ts');
      return `export default ${JSON.stringify(module.default)};`;
    },
  },
});
