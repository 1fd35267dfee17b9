import type { Driver } from '../agent';

export const acpDriver: Driver<'acp'> = {
  // The protocol's library is slow to load, so only a run that uses it waits for it.
  run: async (...given) => (await import('./acp')).runAcpAgent(...given),
  capabilities: { reportsActivity: true, resultBy: 'file', needsRunnersBrowser: true },
};
