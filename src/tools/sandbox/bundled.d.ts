/** A module and all that it imports, as one string of JavaScript. See build/sandbox-programs.ts. */
declare module '*?bundled' {
  const source: string;
  export default source;
}

declare module '@pkgjs/parseargs' {
  export const parseArgs: typeof import('node:util').parseArgs;
}
