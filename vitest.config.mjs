import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{server,components}/**/*.test.ts'],
          exclude: ['server/presets/samples/**'],
          testTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'in-process',
          include: ['e2e/in-process/*.test.ts'],
          setupFiles: ['e2e/support/read-in-process.ts'],
          testTimeout: 240_000,
          hookTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'scenarios',
          include: ['e2e/scenarios/**/*.test.ts'],
          testTimeout: 240_000,
          hookTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: { name: 'chaos', include: ['e2e/chaos/*.test.ts'], hookTimeout: 60_000 },
      },
      {
        extends: true,
        test: {
          name: 'slow',
          include: ['e2e/slow/*.test.ts'],
          testTimeout: 480_000,
          hookTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'agents',
          include: ['e2e/agents/*.test.ts'],
          testTimeout: 240_000,
          hookTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: { name: 'forges', include: ['e2e/forges/*.test.ts'], testTimeout: 60_000 },
      },
      {
        extends: true,
        test: {
          name: 'install',
          include: ['e2e/install/*.test.ts'],
          testTimeout: 1_800_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'repositories',
          include: ['e2e/repositories/*.test.ts'],
          testTimeout: 900_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
