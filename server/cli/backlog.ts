import type { BacklogSource } from '../model/run/backlog';
import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { type FollowOptions, follow } from './follow';
import { type ProjectOptions, openProject } from './project';
import { withSession } from './session';
import { EXIT, answer, words } from './terminal';

type Options = FollowOptions & ProjectOptions;

const describeSource = ({ story, runTitle }: BacklogSource): string =>
  story ? `${runTitle} › ${story.id}` : runTitle;

export function listBacklog(startServer: StartServer, options: Options): Promise<number> {
  return withSession(startServer, { purpose: 'record' }, async ({ api }) => {
    const { project } = await openProject(api, options);
    const all = await api.backlog.list.query({ projectId: project.id });
    const entries = all.filter(({ state }) => state === 'open');
    const lines = entries.map(({ id, text, sources }) => {
      const from = [...new Set(sources.map(describeSource))].join(', ');
      return `${String(id).padStart(4)}  ${text.replace(/\s+/g, ' ')}\n      ${from}`;
    });
    const none = words(say('The backlog is empty.', '待办为空。'));
    answer(options, { entries }, lines.join('\n') || none);
    return EXIT.done;
  });
}

export function startBacklog(
  startServer: StartServer,
  ids: number[],
  options: Options,
): Promise<number> {
  return withSession(startServer, { purpose: 'run' }, async (session) => {
    const { project, baseBranch } = await openProject(session.api, options);
    const { id } = await session.api.backlog.start.mutate({
      projectId: project.id,
      baseBranch,
      ids,
    });
    return follow(session, id, options);
  });
}

export function dismissBacklog(
  startServer: StartServer,
  ids: number[],
  options: Options,
): Promise<number> {
  return withSession(startServer, { purpose: 'record' }, async ({ api }) => {
    const { project } = await openProject(api, options);
    await api.backlog.dismiss.mutate({ projectId: project.id, ids });
    answer(options, { dismissed: ids }, words(say('Dismissed.', '已忽略。')));
    return EXIT.done;
  });
}
