import { defineConfig } from 'vitest/config';
import { kaitai } from './scripts/kaitai-plugin.ts';

const SLOW = ['test/e2e/**/*.test.ts', 'test/**/*.slow.test.ts'];
const RELEASE = ['test/{package,crash}/**/*.test.ts', 'test/**/*.release.test.ts'];

const withBrowser = {
  globalSetup: 'test/e2e/ensure-browser.ts',
  expect: { poll: { timeout: 15_000 } },
};

/** docs/architecture.md says what each tier may use. */
export default defineConfig({
  plugins: [kaitai()],
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: '100%',
    reporters: ['default', ...(process.env.SEGUE_TEST_ALL ? ['./test/support/no-skips.ts'] : [])],
    projects: [
      {
        extends: true,
        test: {
          name: 'fast',
          include: ['test/**/*.test.ts'],
          exclude: [...SLOW, ...RELEASE],
          setupFiles: 'test/support/no-processes.ts',
          // Loading the source anew for each file would take longer than the tests.
          isolate: false,
        },
      },
      { extends: true, test: { name: 'slow', include: SLOW, exclude: RELEASE, ...withBrowser } },
      { extends: true, test: { name: 'release', include: RELEASE, ...withBrowser } },
    ],
  },
});
