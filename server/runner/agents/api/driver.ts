import type { Driver } from '../agent';

export const apiDriver: Driver<'api'> = {
  // Loaded on demand: the AI SDK is large, and most runners never need it.
  run: async (...given) => (await import('./api')).runApi(...given),
  capabilities: { reportsActivity: true, resultBy: 'tool', needsRunnersBrowser: true },
};
