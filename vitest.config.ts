import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Tests start real servers, threads and browsers, which a small machine is slow to do side by side.
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/helpers/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
