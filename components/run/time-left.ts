import { chainLengths, sortGraph } from '@/server/model/definitions/graph';
import { lastSegment, parentPath } from '@/server/model/run/step-path';
import type { RunStory } from '../lib/trpc';
import type { AttemptBrief } from './attempts';

type Story = Pick<RunStory, 'id' | 'path' | 'status' | 'dependsOn'>;
type Attempt = Pick<AttemptBrief, 'path' | 'pool' | 'startedAt' | 'endedAt'>;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * From what this run's finished stories took, so there is no estimate before the first.
 * The run lasts as long as its slots need for the agents' work, or as its longest chain, whose
 * stories overlap but for their slowest step.
 */
export function estimateTimeLeft(
  stories: Story[],
  attempts: Attempt[],
  slots: number,
  now: number,
): number | undefined {
  const length = ({ startedAt, endedAt = now }: Attempt): number => endedAt - startedAt;
  const byStory = new Map<string, Attempt[]>(stories.map(({ path }) => [path, []]));
  for (const attempt of attempts) byStory.get(parentPath(attempt.path))?.push(attempt);
  const samples = stories.flatMap(({ path, status }) =>
    status === 'done' && byStory.get(path)?.length ? [byStory.get(path) ?? []] : [],
  );
  const open = stories.filter(({ status }) => status !== 'done' && status !== 'skipped');
  const ids = new Set(open.map(({ id }) => id));
  const graph = sortGraph(
    open.map((story) => ({ ...story, dependsOn: story.dependsOn.filter((id) => ids.has(id)) })),
  );
  if (samples.length === 0 || open.length === 0 || graph.kind !== 'sorted') return undefined;

  const sampled = samples.flat();
  const usual = (counts: (attempt: Attempt) => boolean): number =>
    sum(sampled.filter(counts).map(length)) / samples.length;
  function leftOf(counts: (attempt: Attempt) => boolean): (story: Story) => number {
    const whole = usual(counts);
    return ({ path }) =>
      Math.max(whole / 10, whole - sum((byStory.get(path) ?? []).filter(counts).map(length)));
  }
  const steps = new Set(sampled.map(({ path }) => lastSegment(path)));
  const slowestStep = Math.max(
    ...[...steps].map((step) => usual(({ path }) => lastSegment(path) === step)),
  );
  const chains = chainLengths(graph.nodes);
  const timeLeft = leftOf(() => true);
  const longestChain = Math.max(
    ...open.map((story) => timeLeft(story) + (chains.get(story.id) ?? 0) * slowestStep),
  );
  return Math.max(longestChain, sum(open.map(leftOf(({ pool }) => pool === 'agent'))) / slots);
}
