import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { LONG_RUNS } from './test/support/long-runs.ts';
import { LongestFirst } from './test/support/longest-first.ts';

const WITH_MOCKED_MODULES = ['test/definition/edit-api.test.ts'];
const AFTER_ALL = ['test/after-all/*.test.ts'];
const PATIENCE = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    // Tests often wait for a server or a browser, so there is one worker more than cores.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        // Loading the server anew for each file would take longer than most files do.
        test: {
          name: 'shared',
          include: ['{src,test}/**/*.test.ts'],
          exclude: [...WITH_MOCKED_MODULES, ...AFTER_ALL, ...LONG_RUNS],
          isolate: false,
          ...PATIENCE,
        },
      },
      { test: { name: 'isolated', include: WITH_MOCKED_MODULES, ...PATIENCE } },
      { test: { name: 'after-all', include: AFTER_ALL, sequence: { groupOrder: 1 } } },
    ],
  },
});
