import { useMutation, useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { type Inputs, type StepDetail, useTRPC } from '../lib/trpc';
import { LogView } from '../log/log-view';
import { Checks } from '../step/evidence';
import { checksIn, outputsOf } from '../step/outputs';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';

const text = defineText({
  checks: say('Try them now', '立即试运行'),
  checksTitle: say(
    'The checks, on a clean checkout of the base branch',
    '在基础分支的干净检出中运行检查',
  ),
  checksPassed: say('Every check passed.', '所有检查均已通过。'),
  noneRun: say(
    'No check was run: there are none, or the repository holds no project yet.',
    '没有运行任何检查：未设置检查，或仓库中还没有项目。',
  ),
  agent: say('Test', '测试'),
  agentTitle: say('A test of the agent', '测试智能体'),
  agentPassed: say('The agent answered.', '智能体已正常响应。'),
  running: say('Running…', '运行中…'),
});

type Trial = Inputs['upkeep']['try']['trial'];

function Verdict({ kind, step }: { kind: Trial['kind']; step: StepDetail }) {
  const t = useText(text);
  const show = useMessage();
  const attempt = step.attempts.at(-1);
  const outcome = attempt?.outcome;
  const checks = checksIn(outputsOf(attempt));
  if (!outcome) {
    return (
      <Notice role="status">{!attempt && step.reason ? show(step.reason) : t('running')}</Notice>
    );
  }
  if (outcome.kind === 'passed' && kind === 'checks' && !checks) {
    return (
      <Notice tone="warn" role="status">
        {t('noneRun')}
      </Notice>
    );
  }
  return (
    <>
      {'reason' in outcome ? (
        <Notice tone="bad" role="alert">
          {show(outcome.reason)}
        </Notice>
      ) : (
        <Notice tone="good" role="status">
          {t(`${kind}Passed`)}
        </Notice>
      )}
      {checks && <Checks checks={checks} />}
    </>
  );
}

function Progress({ runId, kind }: { runId: string; kind: Trial['kind'] }) {
  return (
    <Loaded query={useQuery(useTRPC().runs.step.queryOptions({ runId, path: 'trial' }))}>
      {(step) => (
        <div className="flex flex-col gap-3">
          <Verdict kind={kind} step={step} />
          {step.attempts.slice(-1).map((attempt) => (
            <LogView key={attempt.id} runId={runId} attempt={attempt} className="h-72" />
          ))}
        </div>
      )}
    </Loaded>
  );
}

/** Tries what is typed, saved or not. Closing the dialog stops it. */
export function TrialButton({
  projectId,
  trial,
  label,
}: {
  projectId: string;
  trial: Trial;
  label?: string;
}) {
  const t = useText(text);
  const trpc = useTRPC();
  const start = useMutation(trpc.upkeep.try.mutationOptions());
  // One that has ended cannot be cancelled, which is as good.
  const cancel = useMutation(trpc.steering.cancel.mutationOptions({ meta: { quiet: true } }));
  const runId = start.data?.id;

  function close(): void {
    if (runId) cancel.mutate({ runId });
    start.reset();
  }

  return (
    <>
      <Button
        aria-label={label}
        busy={start.isPending}
        onClick={() => start.mutate({ projectId, trial })}
      >
        <Play />
        {t(trial.kind)}
      </Button>
      {runId && (
        <Dialog open onOpenChange={close} title={t(`${trial.kind}Title`)} className="max-w-3xl">
          <Progress runId={runId} kind={trial.kind} />
        </Dialog>
      )}
    </>
  );
}
