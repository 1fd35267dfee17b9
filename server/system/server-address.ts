import type { Home } from './home';

export interface ServerOptions {
  /**
   * `serve` stays; `run` lasts as long as its command; `record` only takes a decision, and starts
   * no attempt.
   */
  purpose: 'serve' | 'run' | 'record';
  /** The backup that it is started to restore. */
  restores?: string;
}

/** What `server.json` holds while a server runs. The token acts as the owner. */
export interface ServerAddress extends Pick<ServerOptions, 'purpose'> {
  url: string;
  token: string;
}

export interface StartedServer {
  address: ServerAddress;
  /** Loads the dashboard and the built-in workflow, so that no first request waits for them. */
  warmUp: () => Promise<void>;
  stop: () => Promise<void>;
}

export type StartServer = (
  home: Home,
  options: ServerOptions,
) => Promise<StartedServer | undefined>;
