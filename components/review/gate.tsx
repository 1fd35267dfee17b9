import { useQuery } from '@tanstack/react-query';
import { type Run, type RunRequest, useTRPC } from '../lib/trpc';
import { PlanGate } from '../plan/plan-gate';
import { storiesIn } from '../step/outputs';
import { Loaded } from '../ui/states';
import { ArtifactGate } from './artifact-gate';

export function Gate({ run, request }: { run: Run; request: RunRequest }) {
  // Read afresh for each request, so that one version is never shown above the buttons of another.
  const options = useTRPC().runs.step.queryOptions({ runId: run.id, path: request.path });
  const query = useQuery(options);
  const step = query.isFetchedAfterMount ? query.data : undefined;
  const stories = step && storiesIn(step, step.outputs);
  if (!step) return <Loaded query={{ ...query, data: undefined }}>{() => null}</Loaded>;
  return stories ? (
    <PlanGate run={run} request={request} step={step} stories={stories} />
  ) : (
    <ArtifactGate run={run} request={request} step={step} />
  );
}
