import { svelte } from '@sveltejs/vite-plugin-svelte';
import { createHash } from 'node:crypto';
import { build, type Plugin, type Rolldown } from 'vite';
import { DATA_ID, DATA_SLOT } from '../src/workspace/replay/replay.ts';

const ID = 'virtual:replay-template';

/** The shared components can load these on demand, but a replay calls no model and opens no menu. */
const UNREACHABLE = /\/src\/(models\/[^/]+\/adapter\.ts|ui\/kit\/OpenMenu\.svelte)$/;

function pageOf(code: string, style: string): string {
  const script = code.replace(/<(?=\/script|!--)/gi, '\\x3C');
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    "style-src 'unsafe-inline'",
    'font-src data:',
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>A Skillscope replay</title>
<script type="application/json" id="${DATA_ID}">${DATA_SLOT}</script>
<style>${style}</style>
</head>
<body>
<noscript>This replay needs JavaScript. Save it, and open it in a browser.</noscript>
<script>${script}</script>
</body>
</html>
`;
}

/** Builds the replay's page into one string that the app imports, under the dev server too. */
export function replayTemplate(): Plugin {
  return {
    name: 'replay-template',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return;
      const { root } = this.environment.config;
      const [{ output }] = (await build({
        root,
        configFile: false,
        publicDir: false,
        logLevel: 'error',
        plugins: [
          { name: 'leave-out', enforce: 'pre', load: (file) => (UNREACHABLE.test(file) ? '' : undefined) },
          svelte(),
        ],
        define: { 'process.env.NODE_ENV': '"production"' },
        build: {
          write: false,
          target: 'es2023',
          lib: { entry: `${root}/src/ui/replay/main.ts`, formats: ['iife'], name: 'replay' },
        },
      })) as [Rolldown.RolldownOutput];
      const [{ code, moduleIds }] = output;
      const style = output.find((file) => file.type === 'asset')!.source.toString();
      for (const file of moduleIds)
        if (file.startsWith(`${root}/src/`)) this.addWatchFile(file.split('?')[0]!);
      return `export default ${JSON.stringify(pageOf(code, style))};`;
    },
  };
}
