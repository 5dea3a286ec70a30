import * as v from 'valibot';
import { baseName, resolvePath } from '../../skills/paths.ts';
import { plural } from '../../skills/text.ts';
import type { GitHubPlace } from './github-url.ts';
import { checkPath, isLitter, linkNotes, type Incoming, type IncomingFile } from './incoming.ts';

export interface GitHubHosts {
  api: string;
  /** Files come from here, which does not count against the API's 60 requests an hour. */
  raw: string;
}

export const GITHUB: GitHubHosts = {
  api: 'https://api.github.com',
  raw: 'https://raw.githubusercontent.com',
};

const SYMLINK_MODE = '120000';
const MAX_BRANCH_PARTS = 5;
const WAY_OUT = 'download the repository as a zip (Code, Download ZIP) and import that';

const Item = v.object({
  path: v.string(),
  type: v.string(),
  mode: v.string(),
  sha: v.string(),
  size: v.optional(v.number(), 0),
});
const Tree = v.object({ tree: v.array(Item), truncated: v.boolean() });
type Item = v.InferOutput<typeof Item>;

class NotFoundError extends Error {}

const escapePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** Lists a public repository, or a folder of one, at one commit, so that a push cannot mix two versions. */
export async function fromGitHub(
  place: GitHubPlace,
  hosts: GitHubHosts,
  signal?: AbortSignal,
): Promise<Incoming> {
  const repository = `${place.owner}/${place.repository}`;
  const api = `${hosts.api}/repos/${repository}`;
  const { commit, path } = await findCommit(api, place, signal);
  const wanted = resolvePath((place.isFile ? path.slice(0, -1) : path).join('/')).replace(/^\/$/, '');
  const items = await listTree(api, commit, '', wanted, signal);
  if (items.length === 0) throw new Error(`${repository} has no folder ${wanted.slice(1)}.`);

  // A skill at the root has no folder but the repository.
  const name = baseName(wanted) || place.repository;
  const files = items
    .filter(({ type, mode, path }) => type === 'blob' && mode !== SYMLINK_MODE && !isLitter(path))
    .map(({ path, size }): IncomingFile => {
      checkPath(path);
      const url = `${hosts.raw}/${repository}/${commit}${escapePath(path)}`;
      return {
        path: `/${name}${path.slice(wanted.length)}`,
        size,
        read: async (signal) => new Uint8Array(await (await get(url, { signal })).arrayBuffer()),
      };
    });
  const notes = linkNotes(items.filter(({ mode }) => mode === SYMLINK_MODE).length);
  const submodules = items.filter(({ type }) => type === 'commit').length;
  if (submodules > 0)
    notes.push(`Left out ${plural(submodules, 'submodule')}. Each can be imported by its own URL.`);
  return { name, files, notes };
}

async function findCommit(
  api: string,
  { owner, repository, rest }: GitHubPlace,
  signal?: AbortSignal,
): Promise<{ commit: string; path: string[] }> {
  const parts = rest.length > 0 ? rest : ['HEAD'];
  for (let length = 1; length <= Math.min(parts.length, MAX_BRANCH_PARTS); length++) {
    try {
      const url = `${api}/commits/${escapePath(parts.slice(0, length).join('/'))}`;
      const response = await get(url, { signal, headers: { Accept: 'application/vnd.github.sha' } });
      return { commit: encodeURIComponent((await response.text()).trim()), path: parts.slice(length) };
    } catch (error) {
      if (!(error instanceof NotFoundError)) throw error;
    }
  }
  const branch = rest.length > 0 ? ` with a branch ${rest[0]}` : '';
  throw new Error(
    `GitHub has no public repository ${owner}/${repository}${branch}. If it is private, ${WAY_OUT}.`,
  );
}

/** Everything below `wanted`. GitHub cuts a long listing short; then each subfolder is listed on its own. */
async function listTree(
  api: string,
  sha: string,
  folder: string,
  wanted: string,
  signal?: AbortSignal,
): Promise<Item[]> {
  const list = async (query: string): Promise<Item[] | undefined> => {
    const response = await get(`${api}/git/trees/${encodeURIComponent(sha)}${query}`, { signal });
    const { success, output } = v.safeParse(Tree, await response.json().catch(() => undefined));
    if (!success) throw new Error(`GitHub’s answer could not be read. Try again, or ${WAY_OUT}.`);
    if (output.truncated) return undefined;
    return output.tree.map((item) => ({ ...item, path: folder + resolvePath(item.path) }));
  };
  const isWanted = ({ path }: Item): boolean => path.startsWith(`${wanted}/`);

  const whole = await list('?recursive=1');
  if (whole) return whole.filter(isWanted);
  const level = await list('');
  if (!level)
    throw new Error(`A folder is too large for GitHub to list. Give a subfolder’s URL, or ${WAY_OUT}.`);
  const found = [level.filter(isWanted)];
  for (const item of level) {
    const leadsThere = isWanted(item) || `${wanted}/`.startsWith(`${item.path}/`);
    if (item.type === 'tree' && leadsThere)
      found.push(await listTree(api, item.sha, item.path, wanted, signal));
  }
  return found.flat();
}

async function get(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, credentials: 'omit' }).catch((cause: unknown) => {
    init.signal?.throwIfAborted();
    throw new Error(`GitHub could not be reached. Check your connection, or ${WAY_OUT}.`, { cause });
  });
  if (response.ok) return response;
  const { status, headers } = response;
  const isSpent = headers.get('x-ratelimit-remaining') === '0' || headers.has('retry-after');
  if (status === 429 || (status === 403 && isSpent)) {
    const reset = Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000;
    const minutes = Math.max(1, Math.ceil((Number(headers.get('retry-after')) || reset) / 60));
    throw new Error(
      `GitHub’s rate limit is used up. Try again in ${plural(minutes, 'minute')}, or ${WAY_OUT}.`,
    );
  }
  if (status === 409) throw new Error('That repository is empty.');
  const Fault = status === 404 || status === 422 ? NotFoundError : Error;
  throw new Fault(`GitHub answered ${status} for ${baseName(url)}. Try again, or ${WAY_OUT}.`);
}
