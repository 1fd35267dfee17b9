import { setTimeout as sleep } from 'node:timers/promises';
import { type RunView, refusalIn } from '../system/api-client';
import { Signals } from '../system/signals';
import { say } from '../text/message';
import { AgentLogs } from './agent-logs';
import { describeBudget } from './budget-text';
import { type View, createProgress } from './progress';
import { describeReadiness } from './readiness';
import { describeBlock, describeRequest } from './requests';
import type { Session } from './session';
import { GOES_ON, holdAdvice, printSummary } from './summary';
import { EXIT, plain, tell, words } from './terminal';

export interface FollowOptions extends View {
  yes?: boolean;
  wait: boolean;
  json?: boolean;
  /** A trial has no branch to name, so its command says how it ended. */
  isTrial?: boolean;
}

/** A busy run changes faster than anyone can read. */
const REDRAW_MS = 100;

/** The run now, and again after each change, until the command is interrupted. */
export async function* watch(
  { api, interrupted }: Session,
  runId: string,
): AsyncGenerator<RunView> {
  const signals = new Signals<'changed'>();
  const wake = (): void => signals.send('changed');
  const subscription = api.runs.changed.subscribe(
    { runId },
    { onData: wake, onError: wake, onConnectionStateChange: wake },
  );
  try {
    for await (const _ of signals.follow('changed', interrupted)) {
      const run = await api.runs.get.query({ runId });
      yield run;
      if (run.status === 'running') await sleep(REDRAW_MS);
    }
  } finally {
    subscription.unsubscribe();
  }
}

/** Gives the reason where `--yes` is not enough. Someone else deciding first is no fault. */
export async function approve(
  { api }: Session,
  runId: string,
  requestId: string,
): Promise<string | undefined> {
  try {
    await api.runs.decide.mutate({ runId, requestId, decision: { kind: 'approved' } });
    return undefined;
  } catch (error) {
    const refusal = refusalIn(error);
    if (!refusal) throw error;
    return refusal.code === 'CONFLICT' ? undefined : words(refusal.text);
  }
}

function exitStatus({ status, badInput }: RunView): number {
  if (status === 'done') return EXIT.done;
  if (status === 'waiting' || status === 'paused') return EXIT.waiting;
  return badInput ? EXIT.badInput : EXIT.failed;
}

/** Shows a run's progress until it ends, or needs a person who is not there. */
export async function follow(
  session: Session,
  runId: string,
  options: FollowOptions,
): Promise<number> {
  const { api, address, own } = session;
  const progress = createProgress(options);
  const logs = new AgentLogs(api, progress);
  // A link that signs in is for the person at the terminal, not for a build log.
  const link =
    own && process.stderr.isTTY
      ? await api.system.signInLink.mutate({ next: `/runs/${runId}` })
      : `${address.url}/runs/${runId}`;
  progress.say(words(say(`Run ${runId}: ${link}`, `运行 ${runId}：${link}`)));

  const seen = new Set<string>();
  let held: string[] = [];
  for await (const run of watch(session, runId)) {
    progress.show(run);
    await logs.follow(run);
    const holds = run.holds.map((hold) => words(holdAdvice(run, hold)));
    for (const line of holds) if (!held.includes(line)) progress.say(line);
    held = holds;
    let decided = false;
    for (const request of run.requests.filter(({ id }) => !seen.has(id))) {
      seen.add(request.id);
      const readiness =
        request.commands && describeReadiness(await api.repository.readiness.query({ runId }));
      if (readiness) progress.say(readiness);
      if (request.kind === 'gate' && run.stories.length === 0) {
        progress.say(words(await describeBudget(api, runId)));
      }
      // Overruling a failure takes a person who has read it.
      const approves = options.yes && request.kind === 'gate' && request.failure === undefined;
      const refusal = approves ? await approve(session, runId, request.id) : undefined;
      if (approves && !refusal) decided = true;
      else {
        progress.say(
          [refusal, await describeRequest(session, run, request)].filter(Boolean).join('\n'),
        );
      }
    }
    const staysForPerson = options.wait && (!options.yes || process.stdin.isTTY);
    if (
      !decided &&
      run.status !== 'running' &&
      !(exitStatus(run) === EXIT.waiting && staysForPerson)
    ) {
      break;
    }
  }

  const run = await api.runs.summary.query({ runId });
  await logs.close();
  progress.end(run);
  if (run.reason) console.error(await describeBlock(session, run));
  if (run.publishError) {
    tell(
      say(
        `${run.branch} could not be updated in your repository: ${run.publishError}`,
        `无法在你的仓库中更新 ${run.branch}：${run.publishError}`,
      ),
    );
  }
  if (session.interrupted.aborted) {
    tell(
      own || run.status === 'paused'
        ? say(
            `Stopped. Go on with: harness resume ${runId}`,
            `已停止。继续：harness resume ${runId}`,
          )
        : GOES_ON,
    );
  }
  run.leftOut.forEach(tell);
  // A result has standard output to itself, for a pipe or a log file.
  if (run.result && !options.json) {
    tell(
      run.hasCommits
        ? say(`Done. The run's branch is ${run.branch}.`, `已完成。运行分支：${run.branch}。`)
        : say('Done.', '已完成。'),
    );
    console.log(plain(run.result));
  } else if (options.json || !options.isTrial) printSummary(run, options);
  return exitStatus(run);
}
