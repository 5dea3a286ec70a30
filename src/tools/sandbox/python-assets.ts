import wasmUrl from 'pyodide/pyodide.asm.wasm?url';
import glue from 'pyodide/pyodide.asm.mjs?raw';
import lockUrl from 'pyodide/pyodide-lock.json?url';
import { version } from 'pyodide/package.json';
import stdlibUrl from 'pyodide/python_stdlib.zip?url';
import { isolate, type Program } from './isolation.ts';
import { download, PackageIndex, type LockFile } from './package-index.ts';
import { nextMessage } from './ports.ts';
import type { PythonAssets } from './protocol.ts';
import source from './python/main.ts?bundled';

const INDEX_URL = `https://cdn.jsdelivr.net/pyodide/v${version}/full/`;

export interface Python {
  program: Program;
  index: PackageIndex;
  assetsWith(packages: string[]): PythonAssets;
}

let loading: Promise<Python> | undefined;

/** Loads once for the life of the page. A failure is not remembered. */
export function loadPython(): Promise<Python> {
  loading ??= load();
  loading.catch(() => (loading = undefined));
  return loading;
}

async function load(): Promise<Python> {
  const [wasm, stdlib, lock] = await Promise.all([download(wasmUrl), download(stdlibUrl), download(lockUrl)]);
  const index = new PackageIndex(JSON.parse(await lock.text()) as LockFile, INDEX_URL);
  const files = {
    'pyodide.asm.mjs': new Blob([glue], { type: 'text/javascript' }),
    'pyodide.asm.wasm': new Blob([wasm], { type: 'application/wasm' }),
    'python_stdlib.zip': stdlib,
  };
  const assetsWith = (packages: string[]): PythonAssets => {
    const { wheels, lock } = index.bundle(packages);
    return { files: { ...wheels, ...files }, lock, providers: index.providers };
  };
  const program: Program = { source, type: 'module' };
  const snapshot = await takeSnapshot(program, assetsWith([]));
  return { program, index, assetsWith: (packages) => ({ ...assetsWith(packages), snapshot }) };
}

/** Starts Python where no script ever runs. Every process begins from a copy of that memory: fast, and clean. */
async function takeSnapshot(program: Program, assets: PythonAssets): Promise<Blob> {
  const life = new AbortController();
  const port = isolate(program, life.signal);
  port.postMessage(assets);
  const reply = await nextMessage<Uint8Array<ArrayBuffer> | { message: string }>(port);
  life.abort();
  if (reply instanceof Uint8Array) return new Blob([reply]);
  throw new Error(reply.message);
}
