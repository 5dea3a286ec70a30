import { loadPyodide, type PyodideAPI, type PyodideConfig } from 'pyodide';
import { Process } from '../inside/process.ts';
import type { ProcessJob, PythonAssets } from '../protocol.ts';
import { attachVolume } from './attach-volume.ts';
import browserLimits from './browser_limits.py?raw';
import launcher from './launcher.py?raw';

const BASE_URL = 'https://assets.invalid/';

export default async function main(port: MessagePort): Promise<void> {
  // The page sends the assets, and then the shell sends the job.
  const assets = Promise.withResolvers<PythonAssets>();
  const job = Promise.withResolvers<ProcessJob>();
  const waiting = [assets, job];
  port.onmessage = ({ data }: MessageEvent) => waiting.shift()?.resolve(data as never);

  const { snapshot, providers } = await assets.promise;
  const pyodide = await start(await assets.promise);
  if (snapshot) return run(pyodide, new Process(await job.promise, port), providers);

  const site = pyodide.runPython('__import__("site").getsitepackages()[0]') as string;
  const fs = pyodide.FS as { writeFile(path: string, text: string): void };
  fs.writeFile(`${site}/browser_limits.py`, browserLimits);
  fs.writeFile(`${site}/launcher.py`, launcher);
  pyodide.runPython('__import__("launcher").prepare()');
  port.postMessage(pyodide.makeMemorySnapshot());
}

/** Pyodide fetches its files, so for a while `fetch` serves the ones that were handed in. */
async function start({ files, lock, snapshot }: PythonAssets): Promise<PyodideAPI> {
  const blockedFetch = globalThis.fetch;
  globalThis.fetch = (url) => Promise.resolve(new Response(files[(url as URL).href.slice(BASE_URL.length)]));
  const glue = (await import(/* @vite-ignore */ URL.createObjectURL(files['pyodide.asm.mjs']!))) as {
    default: PyodideConfig['createPyodideModule'];
  };
  const pyodide = await loadPyodide({
    indexURL: BASE_URL,
    packageBaseUrl: BASE_URL,
    lockFileContents: lock,
    createPyodideModule: glue.default,
    env: { HOME: '/tmp', PYTHONINSPECT: '' },
    ...(snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true }),
  });
  const packages = Object.keys(pyodide.lockfile.packages);
  if (packages.length > 0) {
    const errors: string[] = [];
    await pyodide.loadPackage(packages, {
      messageCallback: () => {},
      errorCallback: (text) => errors.push(text),
    });
    if (errors.length > 0) throw new Error(errors.join(' '));
  }
  globalThis.fetch = blockedFetch;
  return pyodide;
}

function run(pyodide: PyodideAPI, process: Process, providers: PythonAssets['providers']): void {
  const { args, cwd, env, refused } = process.job;
  let { stdin } = process.job;
  attachVolume(pyodide, process.volume);
  pyodide.setStdin({
    read(buffer) {
      const chunk = stdin.subarray(0, buffer.length);
      buffer.set(chunk);
      stdin = stdin.subarray(chunk.length);
      return chunk.length;
    },
  });
  pyodide.setStdout({ write: (bytes) => (process.print('stdout', bytes), bytes.length) });
  pyodide.setStderr({ write: (bytes) => (process.print('stderr', bytes), bytes.length) });
  const { launch } = pyodide.pyimport('launcher') as { launch: (...args: unknown[]) => void };
  launch(
    JSON.stringify({ args, cwd, env, providers, refused }),
    (exitCode: number) => process.exit(exitCode),
    (names: string) => process.end({ kind: 'needs-packages', packages: names.split(' ') }),
  );
}
