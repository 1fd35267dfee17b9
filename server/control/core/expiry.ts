import type { Settings } from '../../model/settings/settings';

const DAY_MS = 86_400_000;

/** A run's logs and conversations are kept for `log_days` after its end. */
export const hasExpired = (
  run: { endedAt: Date | null; settings: unknown },
  now: number,
): boolean =>
  run.endedAt !== null &&
  run.endedAt.getTime() + (run.settings as Settings).log_days * DAY_MS < now;
