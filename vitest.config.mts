import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // By default one core is left idle, which of two is half.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/editor/**', 'test/install/**', 'test/typst/**'],
          setupFiles: ['test/support/yield-between-tests.ts', 'test/support/wasm-files.ts'],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'editor',
          include: ['test/editor/**/*.test.ts'],
          globalSetup: 'test/editor/global-setup.ts',
          poolOptions: { forks: { singleFork: true } },
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
      {
        test: {
          name: 'typst',
          include: ['test/typst/**/*.test.ts'],
          setupFiles: 'test/support/wasm-files.ts',
          testTimeout: 60_000,
        },
      },
      { test: { name: 'install', include: ['test/install/**/*.test.ts'], testTimeout: 900_000 } },
    ],
  },
});
