import { useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { LiveLogs } from '../run/live-logs';
import { List } from '../ui/card';
import { Disclosure } from '../ui/disclosure';
import { Link } from '../ui/link';
import { Loaded } from '../ui/states';
import { StatusIcon } from '../ui/status';
import { OutputFields, fieldsIn } from './output-fields';
import { StepGraph } from './step-graph';

const text = defineText({
  graph: say('Graph of the steps', '步骤图'),
  none: say('It gave no output.', '没有输出。'),
});

type RunStep = Run['steps'][number];

function Output({ runId, path }: { runId: string; path: string }) {
  const t = useText(text);
  return (
    <Loaded query={useQuery(useTRPC().runs.step.queryOptions({ runId, path }))}>
      {({ outputs, steps, attempts }) => {
        if (steps.length > 0) return <Outputs runId={runId} steps={steps} />;
        return fieldsIn(outputs).length > 0 ? (
          <OutputFields outputs={outputs} prose={attempts.some(({ agent }) => agent)} />
        ) : (
          <p className="text-muted">{t('none')}</p>
        );
      }}
    </Loaded>
  );
}

function Outputs({ runId, steps, open }: { runId: string; steps: RunStep[]; open?: string }) {
  const show = useMessage();
  return (
    <List>
      {steps.map(({ path, status, reason }) => {
        const summary = (
          <>
            <StatusIcon status={status} className="size-3.5" />
            <span className="font-medium">{path}</span>
            {reason && <span className="truncate text-muted">{show(reason)}</span>}
          </>
        );
        return (
          <li key={`${path} ${path === open}`}>
            <Disclosure
              defaultOpen={path === open}
              summary={summary}
              summaryClassName="px-4 py-2.5"
            >
              <div className="px-4 pb-3">
                <Output runId={runId} path={path} />
              </div>
            </Disclosure>
          </li>
        );
      })}
    </List>
  );
}

/** A run without stories: how its steps hang together, and what each gave. */
export default function RunSteps({ run }: { run: Run }) {
  const t = useText(text);
  const last =
    run.status === 'done' ? run.steps.findLast(({ status }) => status === 'passed') : undefined;
  return (
    <div className="flex flex-col gap-4">
      <StepGraph label={t('graph')} nodes={run.steps}>
        {({ id, path, skill, status }) => (
          <Link href={routes.step(run.id, path)} className="-outline-offset-2 hover:bg-hover">
            <span className="flex items-center gap-1.5 font-medium">
              <StatusIcon status={status} className="size-3.5" />
              <span className="truncate">{id}</span>
            </span>
            <span className="truncate text-xs text-muted">{skill}</span>
          </Link>
        )}
      </StepGraph>
      <Outputs runId={run.id} steps={run.steps} open={last?.path} />
      {run.status === 'running' && <LiveLogs run={run} />}
    </div>
  );
}
