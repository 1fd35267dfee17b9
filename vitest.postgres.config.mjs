import { defineConfig } from 'vitest/config';

/** The tests that need PostgreSQL, which `npm test` leaves out. */
export default defineConfig({
  test: {
    maxWorkers: 3,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: 'cluster', include: ['e2e/cluster/*.test.ts'], testTimeout: 1_500_000 },
      },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: [
            'e2e/{in-process,scenarios,chaos}/*.test.ts',
            'e2e/slow/{survival,github,triggers,data,plan,pipelines}.test.ts',
          ],
          globalSetup: 'e2e/support/postgres.ts',
          testTimeout: 300_000,
        },
      },
    ],
  },
});
