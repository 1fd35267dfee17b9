import { isDeepStrictEqual } from 'node:util';
import { asText } from '../../text/expressions/references';
import { verbatim } from '../../text/message';
import { clipped } from '../../text/sentence';
import type { LiveRun } from '../core/live-run';

/** The inputs that the harness makes from a run's documents. */
const FROM_DOCUMENTS = ['stories', 'listed', 'intake'];
const LONGEST_VALUE = 2000;

/** What started a run, and with which parameters other than its defaults. Without a `trigger`, it was a person. */
export function startedView({ origin, snapshot: { definitions, context } }: LiveRun, by: string) {
  const { workflow } = definitions;
  const { payload: _, ...trigger } = context.trigger ?? { type: 'manual' };
  const isParameter = (name: string): boolean =>
    !FROM_DOCUMENTS.includes(name) || workflow.inputs.some((field) => field.name === name);
  const isDefault = (name: string, value: unknown): boolean =>
    workflow.inputs.some((field) => field.name === name && isDeepStrictEqual(field.default, value));
  const parameters = Object.entries(context.input)
    .filter(([name, value]) => isParameter(name) && !isDefault(name, value))
    .map(([name, value]) => ({ name, value: clipped(asText(value), LONGEST_VALUE) }))
    .filter(({ value }) => !['', '[]', '{}'].includes(value));
  return {
    by,
    issue: origin.issue,
    trigger: trigger.type === 'manual' ? undefined : trigger,
    workflow: workflow.title ?? verbatim(workflow.name),
    parameters,
  };
}
