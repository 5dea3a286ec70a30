import { defineConfig } from '@playwright/test';
import { findChromium, QUIET_FLAGS } from './tests/support/chromium.js';

export default defineConfig({
  testDir: 'tests/browser',
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    // Tests of the offline cache turn this back on; elsewhere it only slows each fresh profile.
    serviceWorkers: 'block',
    launchOptions: { executablePath: findChromium(), args: QUIET_FLAGS },
  },
});
