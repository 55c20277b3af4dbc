import { defineConfig } from 'vitest/config';

// These checks install from the registry and take minutes, so `npm test` leaves them out.
export default defineConfig({
  test: {
    include: ['tools/release/test/*.install.ts'],
    fileParallelism: false,
    testTimeout: 1_200_000,
    hookTimeout: 1_200_000,
  },
});
