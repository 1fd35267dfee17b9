import { say } from '@/server/text/message';
import { useStepName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { Link } from '../ui/link';
import { StatusIcon } from '../ui/status';
import { StepGraph } from './step-graph';
import { StepOutputs } from './step-outputs';

const text = defineText({ graph: say('Graph of the steps', '步骤图') });

/** A run without stories: how its steps hang together, and what each gave. */
export default function RunSteps({ run }: { run: Run }) {
  const t = useText(text);
  const stepName = useStepName();
  const last =
    run.status === 'done' ? run.steps.findLast(({ status }) => status === 'passed') : undefined;
  return (
    <div className="flex flex-col gap-4">
      <StepGraph label={t('graph')} nodes={run.steps}>
        {({ id, path, skill, status }) => (
          <Link href={routes.step(run.id, path)} className="-outline-offset-2 hover:bg-hover">
            <span className="flex items-center gap-1.5 font-medium">
              <StatusIcon status={status} className="size-3.5" />
              <span className="truncate">{stepName(id)}</span>
            </span>
            <span className="truncate text-xs text-muted">{skill}</span>
          </Link>
        )}
      </StepGraph>
      <StepOutputs runId={run.id} steps={run.steps} open={last?.path} />
    </div>
  );
}
