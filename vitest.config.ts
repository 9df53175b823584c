import { defineConfig } from 'vitest/config';
import { kaitai } from './scripts/kaitai-plugin.ts';

export default defineConfig({
  plugins: [kaitai()],
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{e2e,package}/**'] },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['test/{e2e,package}/**/*.test.ts'],
          globalSetup: 'test/e2e/ensure-browser.ts',
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
