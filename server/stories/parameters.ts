import { z } from 'zod';
import type { Job } from '../model/protocol/job';
import { type Values, fill } from '../text/expressions/references';

/** The step's parameters with their references filled in, over the skill's defaults. */
export function parametersOf({ skill, task }: Pick<Job, 'skill' | 'task'>): Values {
  const given = Object.entries(
    fill(task.params, (reference) => task.values[reference]) as Values,
  ).filter(([, value]) => value !== undefined);
  return Object.fromEntries([
    ...skill.inputs.map(({ name, default: fallback }) => [name, fallback] as const),
    ...given,
  ]);
}

export const readParameters = <Shape extends z.ZodRawShape>(
  job: Job,
  shape: Shape,
): z.infer<z.ZodObject<Shape>> => z.object(shape).parse(parametersOf(job));

export const texts = z.array(z.string());
