import { build, type Plugin, type Rolldown } from 'vite';
import { shellPatches } from './shell-patches.ts';

const SUFFIX = '?bundled';

/**
 * `import source from './main.ts?bundled'` gives that module and all that it imports as one string.
 * The sandbox can fetch nothing, so its programs must arrive whole, under the dev server too.
 */
export function sandboxPrograms(): Plugin {
  return {
    name: 'sandbox-programs',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return;
      const [{ output }] = (await build({
        configFile: false,
        publicDir: false,
        logLevel: 'error',
        plugins: [shellPatches()],
        define: { global: 'globalThis' },
        build: {
          write: false,
          target: 'es2023',
          lib: { entry: id.slice(0, -SUFFIX.length), formats: ['es'] },
          rolldownOptions: { output: { codeSplitting: false, minify: true, keepNames: true } },
        },
      })) as [Rolldown.RolldownOutput];
      const [{ code, moduleIds }] = output;
      for (const file of moduleIds)
        if (/\/src\/tools\/sandbox\//.test(file)) this.addWatchFile(file.split('?')[0]!);
      return `export default ${JSON.stringify(code)};`;
    },
  };
}
