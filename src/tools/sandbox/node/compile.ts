import { parse } from 'es-module-lexer/js';
import { transform, type Transform } from 'sucrase';

declare function importScripts(url: string): void;

export interface Compiled {
  isModule: boolean;
  /** The static imports of an ES module. */
  imports: string[];
  /** Takes `exports, require, import.meta`, and for CommonJS also `module, __filename, __dirname`. */
  run: (...scope: unknown[]) => unknown;
}

/** Turns JavaScript or TypeScript, CommonJS or an ES module, into a function. Line numbers stay as they are. */
export function compile(path: string, text: string): Compiled {
  const source = text.replace(/^#!.*/, '');
  let code = rewrite(path, source, /\.[cm]?ts$/i.test(path) ? ['typescript'] : []);
  const [found, , , hasModuleSyntax] = parse(code);
  for (const { type, start, end } of found.toReversed()) {
    if (type === 'import-meta') code = `${code.slice(0, start)}__importMeta${code.slice(end)}`;
  }
  const imports = found.flatMap((item) =>
    item.type === 'static' || item.type === 'reexport-star' ? [item.specifier] : [],
  );
  const toCommonJs = (code: string): string => rewrite(path, code, ['imports']);

  if (!hasModuleSyntax && !/\.m[jt]s$/i.test(path)) {
    // The transform is needed only for `import()`, and would switch on strict mode.
    const body = found.length > 0 ? toCommonJs(code).replace(/^"use strict";/, '') : code;
    try {
      return {
        isModule: false,
        imports,
        run: load(
          path,
          `function (exports, require, __importMeta, module, __filename, __dirname) {${body}\n}`,
        ),
      };
    } catch {
      // As in Node, what does not parse as CommonJS, such as a top-level `await`, is tried as a module.
    }
  }
  // Imports become calls of `require`, so a module's own `require` must not hide it before it is set.
  const body = toCommonJs(code.replace(/\b(const|let)(?=\s+require\s*=\s*[\w.]*createRequire\b)/, 'var'));
  return {
    isModule: true,
    imports,
    run: load(path, `async function (exports, require, __importMeta) {${body}\n}`),
  };
}

function rewrite(path: string, code: string, transforms: Transform[]): string {
  try {
    return transform(code, { transforms, disableESTransforms: true }).code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    // eslint-disable-next-line preserve-caught-error -- the parser's own stack would only confuse
    throw new SyntaxError(`${message} at ${path}:${loc?.line}`);
  }
}

/** The page's policy forbids `eval`, but a worker may load a script from a blob. */
function load(path: string, functionSource: string): Compiled['run'] {
  const script = `self.loadedModule = ${functionSource}\n//# sourceURL=${path.replace(/\s/g, encodeURIComponent)}`;
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  try {
    importScripts(url);
  } finally {
    URL.revokeObjectURL(url);
  }
  return (self as unknown as { loadedModule: Compiled['run'] }).loadedModule;
}
