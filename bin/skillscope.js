#!/usr/bin/env node
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const { config, version } = JSON.parse(readFileSync(inPackage('package.json'), 'utf8'));

const USAGE = `Usage: skillscope [--port N]

Serves Skillscope to this computer only, at http://localhost:${config.port}/ by default.
The browser keeps workspaces by port, so another port shows another library.`;

function fail(message) {
  console.error(`skillscope: ${message}`);
  process.exit(1);
}

function readOptions() {
  const options = {
    port: { type: 'string', default: String(config.port) },
    help: { type: 'boolean', short: 'h' },
    version: { type: 'boolean' },
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    fail(`${error.message}\n\n${USAGE}`);
  }
}

async function serve(port) {
  if (!/^\d+$/.test(port) || port < 1 || port > 65535)
    fail(`--port takes a number from 1 to 65535, not "${port}".`);
  if (!existsSync(inPackage('dist/index.html'))) fail('The app has not been built. Run "npm run build".');
  const handle = sirv(inPackage('dist'), {
    etag: true,
    setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache'),
  });
  // A browser may take `localhost` for either address, and must find this app at both.
  for (const host of ['127.0.0.1', '::1']) {
    await once(createServer(handle).listen(Number(port), host), 'listening').catch((error) => {
      if (error.code === 'EADDRINUSE')
        fail(`Port ${port} is in use. Stop what is using it, or choose another with --port.`);
      const lacksIpv6 = host === '::1' && ['EADDRNOTAVAIL', 'EAFNOSUPPORT'].includes(error.code);
      if (!lacksIpv6) fail(`Cannot listen on port ${port} (${error.code}).`);
    });
  }
  console.log(`Skillscope is at http://localhost:${Number(port)}/ (Ctrl+C stops it)`);
}

const options = readOptions();
if (options.help) console.log(USAGE);
else if (options.version) console.log(version);
else await serve(options.port);
