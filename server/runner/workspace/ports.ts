import getPort from 'get-port';
import type { Attempt } from '../attempt/context';

/** Lends a free port that no other attempt on this runner holds. */
export async function withPort<T>(
  { machine: { portsInUse } }: Attempt,
  work: (port: number) => Promise<T>,
): Promise<T> {
  const port = await getPort({ host: '127.0.0.1', exclude: portsInUse });
  portsInUse.add(port);
  return work(port).finally(() => portsInUse.delete(port));
}
