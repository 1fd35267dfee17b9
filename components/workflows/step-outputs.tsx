import { useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { usePathName } from '../lib/names';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { List } from '../ui/card';
import { Disclosure } from '../ui/disclosure';
import { Loaded } from '../ui/states';
import { StatusIcon } from '../ui/status';
import { OutputFields, fieldsIn } from './output-fields';

const text = defineText({ none: say('It gave no output.', '没有输出。') });

type RunStep = Run['steps'][number];

function Output({ runId, path }: { runId: string; path: string }) {
  const t = useText(text);
  return (
    <Loaded query={useQuery(useTRPC().runs.step.queryOptions({ runId, path }))}>
      {({ outputs, steps, attempts }) => {
        if (steps.length > 0) return <StepOutputs runId={runId} steps={steps} />;
        return fieldsIn(outputs).length > 0 ? (
          <OutputFields outputs={outputs} prose={attempts.some(({ agent }) => agent)} />
        ) : (
          <p className="text-muted">{t('none')}</p>
        );
      }}
    </Loaded>
  );
}

/** Steps, each of which opens to what it gave. */
export function StepOutputs({
  runId,
  steps,
  open,
}: {
  runId: string;
  steps: RunStep[];
  open?: string;
}) {
  const show = useMessage();
  const pathName = usePathName();
  return (
    <List>
      {steps.map(({ path, status, reason }) => {
        const summary = (
          <>
            <StatusIcon status={status} className="size-3.5" />
            <span className="font-medium">{pathName(path)}</span>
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
