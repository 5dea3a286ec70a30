export interface GitHubPlace {
  owner: string;
  repository: string;
  /** A branch, tag or commit followed by a path. Only GitHub knows where one ends, as branches hold slashes. */
  rest: string[];
  /** The path names a file, whose folder is meant. */
  isFile: boolean;
}

const ADDRESS =
  /^(?:https?:\/\/|git@)?(?:www\.)?(github\.com|raw\.githubusercontent\.com)[/:]([\w-]+)\/([\w.-]+?)(?:\.git)?(\/[^\s?#]*)?(?:[?#]\S*)?$/i;

/** A repository, or a folder or file in one, as the address bar or the clone button gives it. */
export function parseGitHubUrl(text: string): GitHubPlace | undefined {
  const [, host, owner, repository, path = ''] = ADDRESS.exec(text.trim()) ?? [];
  if (!host || !owner || !repository) return undefined;
  try {
    const parts = path.split('/').filter(Boolean).map(decodeURIComponent);
    if ([repository, ...parts].some((part) => /^\.\.?$/.test(part))) return undefined;
    const view = /^raw/i.test(host) ? 'raw' : (parts.shift() ?? 'tree');
    if (!['tree', 'blob', 'raw'].includes(view)) return undefined;
    const rest = parts[0] === 'refs' ? parts.slice(2) : parts;
    return { owner, repository, rest, isFile: view !== 'tree' };
  } catch {
    return undefined;
  }
}
