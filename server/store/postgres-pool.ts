import pg from 'pg';

/** A host that is cut off sends no refusal, so the wait for a connection must end by itself. */
const CONNECT_WITHIN_MS = 120_000;

/** `settings` are made on each new connection, and then `prepare` is awaited. */
export function openPool(
  connectionString: string,
  max: number,
  settings: string,
  prepare?: (client: pg.ClientBase) => Promise<void>,
): pg.Pool {
  async function onConnect(client: pg.ClientBase): Promise<void> {
    // A connection that breaks while it is lent out fails its query, and must not end the process
    // too.
    client.on('error', () => undefined);
    await client.query(`SET timezone = 'UTC'; ${settings}`);
    await prepare?.(client);
  }
  const patience = {
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: CONNECT_WITHIN_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 15_000,
  };
  return new pg.Pool({
    connectionString,
    max,
    fallback_application_name: 'story-harness',
    ...patience,
    onConnect,
  }).on('error', () => undefined);
}

export async function inTransaction<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<T>,
  mode = '',
): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN ${mode}`);
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => undefined);
    throw error;
  } finally {
    client.release();
  }
}
