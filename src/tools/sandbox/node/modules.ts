import { folderOf, resolvePath } from '../../../skills/paths.ts';
import { decodeText } from '../../../skills/text.ts';
import { isFolder, type Volume } from '../inside/volume.ts';
import { compile, type Compiled } from './compile.ts';
import { fileURLToPath, pathToFileURL } from './fs.ts';

interface Module {
  filename: string;
  exports: unknown;
}

const ENDINGS = ['', '.js', '.ts', '.mjs', '.cjs', '.json', '/index.js', '/index.ts'];

/** Finds, runs and remembers modules. */
export class Modules {
  readonly #cache = new Map<string, Module>();
  #main?: string;

  constructor(
    private readonly volume: Volume,
    private readonly builtins: Map<string, unknown>,
  ) {
    const createRequire = (from: string | URL): unknown =>
      this.#requireFrom(String(from).startsWith('file:') ? fileURLToPath(from) : String(from));
    builtins.set('module', { createRequire });
  }

  runMain(path: string): Promise<void> {
    this.#main = this.#resolve(path, '/');
    return this.#import(this.#main);
  }

  /** As in `node -e`, the common modules need no import. */
  runInline(path: string, source: string): Promise<void> {
    for (const name of ['fs', 'path', 'os', 'util']) Reflect.set(globalThis, name, this.builtins.get(name));
    return this.#import(path, compile(path, source));
  }

  /** Runs a module's imports first, so that each may use a top-level `await`. */
  async #import(path: string, given?: Compiled): Promise<void> {
    if (this.#cache.has(path)) return;
    const compiled = given ?? this.#compile(path);
    const module = this.#register(path);
    for (const name of compiled.imports) {
      if (!this.#builtin(name)) await this.#import(this.#resolve(name, path));
    }
    await this.#run(module, compiled);
  }

  #requireFrom(parent: string): unknown {
    const require = (name: string): unknown => {
      const builtin = this.#builtin(name);
      if (builtin) return builtin;
      const path = this.#resolve(name, parent);
      if (!this.#cache.has(path)) {
        const compiled = this.#compile(path);
        this.#run(this.#register(path), compiled);
      }
      return this.#cache.get(path)!.exports;
    };
    const main = this.#main && this.#cache.get(this.#main);
    return Object.assign(require, { main, resolve: (name: string) => this.#resolve(name, parent) });
  }

  #register(filename: string): Module {
    const module = { filename, exports: {} };
    this.#cache.set(filename, module);
    return module;
  }

  #run(module: Module, { run, isModule }: Compiled): unknown {
    const { filename, exports } = module;
    const dirname = resolvePath(folderOf(filename));
    const meta = { url: pathToFileURL(filename).href, filename, dirname, main: filename === this.#main };
    const scope = [exports, this.#requireFrom(filename), meta, module, filename, dirname];
    return run.apply(isModule ? undefined : exports, scope);
  }

  #compile(path: string): Compiled {
    const text = this.#text(path);
    if (!path.endsWith('.json')) return compile(path, text);
    const data: unknown = JSON.parse(text);
    return { isModule: false, imports: [], run: (...scope) => ((scope[3] as Module).exports = data) };
  }

  #text(path: string): string {
    return decodeText(this.volume.read(this.volume.file(path)));
  }

  #builtin(name: string): unknown {
    return this.builtins.get(name.replace(/^node:/, ''));
  }

  #resolve(name: string, parent: string): string {
    const specifier = name.startsWith('file:') ? fileURLToPath(name) : name;
    const isPath = /^(\.\.?(\/|$)|\/)/.test(specifier);
    const base = resolvePath(specifier, folderOf(parent));
    // TypeScript files import each other as `.js`.
    const candidates = [...ENDINGS.map((ending) => base + ending), base.replace(/js$/, 'ts')];
    const found =
      isPath && candidates.find((path) => this.volume.find(path) && !isFolder(this.volume.find(path)));
    if (found) return found;
    const hint = isPath ? '' : '. Packages from npm cannot be used in the browser sandbox.';
    throw Object.assign(new Error(`Cannot find module '${name}'${hint}`), { code: 'MODULE_NOT_FOUND' });
  }
}
