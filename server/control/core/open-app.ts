import type { Tunnel } from '../../system/tunnel';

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
  served?: { attemptId: string; port: number; tunnel: Tunnel };
  /** By the hash of a link's ticket, which works once. */
  tickets: Map<string, Visitor & { expiresAt: number }>;
  /** By the hash of their cookie. */
  visitors: Map<string, Visitor>;
}
