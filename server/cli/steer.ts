import type { Budget } from '../model/settings/limits';
import { EARLY_DELIVERY } from '../model/run/step-path';
import type { Api } from '../system/api-client';
import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { describeBudget } from './budget-text';
import { watch } from './follow';
import { withSession } from './session';
import { GOES_ON, printSummary } from './summary';
import { EXIT, answer, tell, words } from './terminal';

type Options = { json?: boolean };
type Target = { runId: string; path: string };

/** What an act gives that has started a run. The summary is then of that run. */
class NewRun {
  constructor(readonly id: string) {}
}

/** Records one act, and starts no work for it. Without a server that stays, says how to go on. */
export function steerRun(
  startServer: StartServer,
  runId: string,
  options: Options,
  act: (api: Api) => Promise<unknown>,
): Promise<number> {
  return withSession(startServer, { purpose: 'record' }, async ({ api, own }) => {
    const acted = await act(api);
    const run = await api.runs.summary.query({ runId: acted instanceof NewRun ? acted.id : runId });
    for (const { reason } of run.holds) tell(reason);
    if (run.status === 'running' && run.holds.length === 0) {
      tell(
        own
          ? say(`Go on with: harness resume ${run.id}`, `继续：harness resume ${run.id}`)
          : GOES_ON,
      );
    }
    printSummary(run, options);
    return EXIT.done;
  });
}

/** `story` is a story's id, or the path of any step. */
export const steerStory = (
  startServer: StartServer,
  runId: string,
  story: string,
  options: Options,
  act: (api: Api, target: Target) => Promise<unknown>,
): Promise<number> =>
  steerRun(startServer, runId, options, async (api) => {
    const { stories, steps } = await api.runs.get.query({ runId });
    const path =
      stories.find(({ id }) => id === story)?.path ??
      (steps.some(({ id }) => id === story.split('/')[0]) ? story : undefined);
    const known = stories
      .slice(0, 50)
      .map(({ id }) => id)
      .join(', ');
    if (!path) {
      throw new Refusal(
        say(
          `Run ${runId} has no story ${story}. There are: ${known}.`,
          `运行 ${runId} 中没有故事 ${story}。现有：${known}。`,
        ),
      );
    }
    return act(api, { runId, path });
  });

export async function take(api: Api, target: Target): Promise<void> {
  const { branch } = await api.steering.take.mutate(target);
  const back = `harness hand-back ${target.runId} ${target.path}`;
  tell(
    say(
      `Its work is on the branch ${branch}. Commit there (and push, for a remote repository), then: ${back}`,
      `成果在分支 ${branch} 上。请在该分支提交（远程仓库需推送），然后运行：${back}`,
    ),
  );
}

export async function revert(api: Api, target: Target, withOthers?: boolean): Promise<NewRun> {
  const others = withOthers ? await api.steering.revertedWith.query(target) : [];
  const along = others.map((story) => story.id);
  const { id } = await api.steering.revert.mutate({ ...target, along });
  tell(say(`Run ${id} reverts it.`, `运行 ${id} 将还原它。`));
  return new NewRun(id);
}

export function budget(
  startServer: StartServer,
  runId: string,
  changes: Partial<Budget>,
  options: Options,
): Promise<number> {
  return withSession(startServer, { purpose: 'record' }, async ({ api }) => {
    if (Object.keys(changes).length > 0) {
      await api.steering.setBudget.mutate({ runId, budget: changes });
    }
    answer(
      options,
      await api.steering.budget.query({ runId }),
      words(await describeBudget(api, runId)),
    );
    return EXIT.done;
  });
}

/** Delivery is merged and checked by a runner, so this waits for it. */
export function deliver(
  startServer: StartServer,
  runId: string,
  options: Options,
): Promise<number> {
  return withSession(startServer, { purpose: 'run' }, async (session) => {
    await session.api.steering.deliver.mutate({ runId });
    for await (const run of watch(session, runId)) {
      const step = run.steps.find(({ path }) => path === EARLY_DELIVERY);
      if (step && step.status !== 'passed' && step.status !== 'blocked') continue;
      tell(step?.reason ?? say('What had landed is delivered.', '已合入的内容已交付。'));
      printSummary(await session.api.runs.summary.query({ runId }), options);
      return step?.status === 'blocked' ? EXIT.failed : EXIT.done;
    }
    return EXIT.failed;
  });
}
