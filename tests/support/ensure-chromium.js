import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from './chromium.js';

if (!findChromium()) {
  const usesApt = existsSync('/etc/debian_version') && process.getuid?.() === 0;
  const install = usesApt
    ? 'apt-get update && apt-get install -y chromium'
    : 'npx playwright install chromium';
  console.log(`No Chromium found. Running: ${install}`);
  execSync(install, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}
