import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { type FollowOptions, follow } from './follow';
import { type ProjectOptions, openProject } from './project';
import { withSession } from './session';
import { EXIT, answer, words } from './terminal';

export function start(
  startServer: StartServer,
  workflow: string,
  options: FollowOptions & ProjectOptions & { agent?: string; param: Record<string, string> },
): Promise<number> {
  const { agent, param: params } = options;
  return withSession(startServer, { purpose: 'run' }, async (session) => {
    const { project, baseBranch } = await openProject(session.api, options);
    return follow(
      session,
      (
        await session.api.runs.start.mutate({
          projectId: project.id,
          baseBranch,
          workflow,
          agent,
          params,
        })
      ).id,
      options,
    );
  });
}

export function followUp(
  startServer: StartServer,
  runId: string,
  ids: string[],
  options: FollowOptions & { list?: boolean },
): Promise<number> {
  return withSession(startServer, { purpose: options.list ? 'record' : 'run' }, async (session) => {
    if (!options.list) {
      return follow(
        session,
        (
          await session.api.workflows.followUp.mutate({
            runId,
            ids: ids.length > 0 ? ids : undefined,
          })
        ).id,
        options,
      );
    }
    const feedback = await session.api.workflows.feedback.query({ runId });
    answer(
      options,
      { feedback },
      feedback.map(({ id, title }) => `${id}  ${title}`).join('\n') ||
        words(say('Nothing to follow up.', '没有需要跟进的内容。')),
    );
    return EXIT.done;
  });
}
