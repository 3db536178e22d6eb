import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { LONG_RUNS } from '../support/long-runs.ts';
import { LongestFirst } from '../support/longest-first.ts';

/** `npm test` runs these too. Here they get another seed, and so other cases. */
const PROPERTY_TESTS = [
  'test/expressions/agreement.test.ts',
  'test/definition/{property,edits-property,write-document}.test.ts',
  'test/fuzz/*.test.ts',
  'test/speed/shortcuts.test.ts',
];

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    include: [...LONG_RUNS, ...PROPERTY_TESTS],
    env: { NINEFOLD_TEST_SEED: process.env.NINEFOLD_TEST_SEED ?? '20261231' },
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
