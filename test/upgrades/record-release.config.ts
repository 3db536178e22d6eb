import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    include: ['test/upgrades/record-release.ts'],
    testTimeout: 120_000,
  },
});
