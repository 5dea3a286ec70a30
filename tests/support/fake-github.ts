import { CORS, listen } from './loopback.ts';
import { bytesOf } from './zips.ts';

const COMMIT = 'c0ffee';

/**
 * The public repository `example/skills` on loopback. Like GitHub, it cuts a recursive listing short past
 * `maxListed` items, and refuses once `allowance` API requests are used up. `null` stands for a symlink.
 */
export async function startFakeGitHub(files, { branch = 'main', maxListed = Infinity, allowance = 60 } = {}) {
  const items = new Map();
  for (const [path, content] of Object.entries(files)) {
    for (const { index } of path.matchAll(/\//g))
      items.set(path.slice(0, index), { type: 'tree', mode: '040000' });
    items.set(path, {
      type: 'blob',
      mode: content === null ? '120000' : '100644',
      size: content?.length ?? 0,
    });
  }

  function list(sha, isRecursive) {
    const prefix = sha === COMMIT ? '' : `${Buffer.from(sha, 'hex')}/`;
    const tree = [...items]
      .filter(([path]) => path.startsWith(prefix) && (isRecursive || !path.includes('/', prefix.length)))
      .map(([path, item]) => ({
        ...item,
        path: path.slice(prefix.length),
        sha: Buffer.from(path).toString('hex'),
      }));
    return JSON.stringify({ tree: tree.slice(0, maxListed), truncated: tree.length > maxListed });
  }

  const downloads = [];
  const server = await listen((request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    const after = (prefix) => decodeURIComponent(url.pathname).split(prefix)[1];
    const send = (status, body = '', headers = {}) =>
      response
        .writeHead(status, {
          ...CORS,
          'access-control-expose-headers': '*',
          ...headers,
        })
        .end(body);

    const file = after(`/raw/example/skills/${COMMIT}/`);
    if (file) return downloads.push(file) && files[file] ? send(200, bytesOf(files[file])) : send(404);
    if (allowance-- <= 0) {
      const reset = Math.floor(Date.now() / 1000) + 30 * 60;
      return send(403, '{}', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset });
    }
    const ref = after('/api/repos/example/skills/commits/');
    if (ref) return [branch, 'HEAD'].includes(ref) ? send(200, COMMIT) : send(422);
    const sha = after('/api/repos/example/skills/git/trees/');
    return sha ? send(200, list(sha, url.searchParams.has('recursive'))) : send(404);
  });
  return { ...server, hosts: { api: `${server.url}/api`, raw: `${server.url}/raw` }, downloads };
}
