// Paths are absolute, use `/`, and end in `/` only when they name a folder.

export const baseName = (path: string): string => path.replace(/\/$/, '').replace(/^.*\//s, '');

/** The folder that holds a file or folder, with its final slash. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);

export const asFolder = (path: string): string => (path.endsWith('/') ? path : `${path}/`);

/** Resolves `.`, `..` and doubled slashes. The result has no final slash, and cannot leave the root. */
export function resolvePath(path: string, from = '/'): string {
  const parts: string[] = [];
  for (const part of (path.startsWith('/') ? path : `${from}/${path}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

export const isSkillFile = (path: string): boolean => path.slice(-9).toLowerCase() === '/skill.md';
