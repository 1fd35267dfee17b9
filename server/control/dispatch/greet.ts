import type { Greeting } from '../../model/protocol/runner';
import type { Control } from '../core/control';
import { requireSameVersion } from '../core/runners';
import { releaseRunner } from './leases';

/**
 * A runner that has just started holds nothing, so what it held before is given out again at once.
 * Gives its name.
 */
export async function greet(control: Control, id: string, greeting: Greeting): Promise<string> {
  const { name } = await control.db.runner.update({ where: { id }, data: greeting });
  requireSameVersion(greeting.version);
  await releaseRunner(control, id);
  control.signals.send('runs');
  return name;
}
