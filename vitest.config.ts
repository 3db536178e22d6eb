import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Tests often wait for a server or a browser, so no core is held back.
    maxWorkers: Math.max(2, availableParallelism()),
    // No test changes a module, and loading the server anew for each file would take longer than most files do.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
