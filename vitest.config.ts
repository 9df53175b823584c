import { defineConfig } from 'vitest/config';
import { kaitai } from './scripts/kaitai-plugin.ts';

const BROWSER = ['test/e2e/**/*.test.ts'];
const SLOW = ['test/**/*.slow.test.ts'];
const RELEASE = ['test/{package,crash}/**/*.test.ts', 'test/**/*.release.test.ts'];
const WINDOWS = ['test/windows/*.test.ts'];
const NEWCOMER_JOBS = [
  'test/e2e/jobs/{change-breed,explode-mouse,model-to-clips,model-to-pet,build-character}.test.ts',
];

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
    // Loading the source anew for each file would take longer than most tests.
    isolate: false,
    projects: [
      {
        extends: true,
        test: {
          name: 'fast',
          include: ['test/**/*.test.ts'],
          exclude: [...BROWSER, ...SLOW, ...RELEASE, ...WINDOWS],
          setupFiles: 'test/support/no-processes.ts',
        },
      },
      // Some of these replace a module with a mock.
      { extends: true, test: { name: 'slow', include: SLOW, isolate: true } },
      {
        extends: true,
        test: { name: 'browser', include: BROWSER, exclude: RELEASE, ...withBrowser },
      },
      { extends: true, test: { name: 'release', include: RELEASE, ...withBrowser } },
      {
        extends: true,
        test: {
          name: 'windows',
          include: [...WINDOWS, ...NEWCOMER_JOBS],
          ...withBrowser,
          globalSetup: [withBrowser.globalSetup, 'test/windows/set-up.ts'],
          setupFiles: 'test/windows/skip-without-wine.ts',
          testTimeout: 180_000,
        },
      },
    ],
  },
});
