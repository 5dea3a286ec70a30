import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

export default defineConfig(base, {
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../../test-results',
  timeout: 1_200_000,
  expect: { timeout: 120_000 },
  workers: 1,
  use: { actionTimeout: 120_000 },
});
