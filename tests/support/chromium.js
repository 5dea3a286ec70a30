import { existsSync } from 'node:fs';
import { chromium } from 'playwright';
import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

/** The path in `CHROMIUM`, a browser on the PATH, or Playwright's own download. */
export function findChromium() {
  const onPath = NAMES.map((name) => which.sync(name, { nothrow: true }));
  return [process.env.CHROMIUM, ...onPath, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}
