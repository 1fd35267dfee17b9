import type { Tunnel } from '../../system/tunnel';
import type { Control } from './control';

const STOPS_WITHIN_MS = 20_000;

/** Who was let into an app, and by which sign-in, if not by a token. */
export interface Visitor {
  userId: string;
  sessionId?: string;
}

/** The preview of one commit, which a runner serves. It lasts no longer than the server. */
export interface OpenApp {
  /** That of the trial which runs it. */
  id: string;
  runId: string;
  projectId: string;
  commit: string;
  /** Where people reach it. */
  origin: string;
  usedAt: number;
  /** Present once it listens. */
  served?: { attemptId: string; port: number; tunnel: Tunnel; lapse?: NodeJS.Timeout };
  /** By the hash of a link's ticket, which works once. */
  tickets: Map<string, Visitor & { expiresAt: number }>;
  /** By the hash of their cookie. */
  visitors: Map<string, Visitor>;
}

export function stopServing(app: OpenApp): void {
  clearTimeout(app.served?.lapse);
  app.served?.tunnel.reset();
  app.served = undefined;
}

/** Its runner stops it once it finds that it is gone. */
export function closeApp({ openApps }: Control, app: OpenApp): void {
  openApps.delete(app.id);
  stopServing(app);
}

/** Closes a project's apps, and gives their runners a moment to stop them. */
export async function closeAppsOf(control: Control, projectId: string): Promise<void> {
  const apps = [...control.openApps.values()].filter((app) => app.projectId === projectId);
  for (const app of apps) closeApp(control, app);
  const where = { id: { in: apps.map(({ id }) => id) }, status: 'running' as const };
  for await (const _ of control.signals.follow('runs', AbortSignal.timeout(STOPS_WITHIN_MS))) {
    if ((await control.db.run.count({ where })) === 0) return;
  }
}
