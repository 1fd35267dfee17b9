import fs from 'node:fs';
import path from 'node:path';
import { isGitUrl } from '../git/origin';
import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { type FollowOptions, follow } from './follow';
import { type ProjectOptions, openProject } from './project';
import { typedRequests } from './typed-requests';
import { type Session, withSession } from './session';
import { EXIT, tell } from './terminal';

interface AskOptions extends FollowOptions, ProjectOptions {
  agent?: string;
  folder?: string[];
  maxSubtasks?: string;
  workflow?: 'prd' | 'task';
}

const ESCAPE = '\u001b';
const CONTROL_C = '\u0003';

/** Esc stops the roles that are at work, also in a server that outlives this command. */
async function followUntilEscape(
  session: Session,
  runId: string,
  options: FollowOptions,
): Promise<number> {
  const { stdin } = process;
  if (!stdin.isTTY) return follow(session, runId, options);
  const interrupt = new AbortController();
  const onKey = (key: string): void => {
    if (key === '\t') options.verbose = !options.verbose;
    if (key !== ESCAPE && key !== CONTROL_C) return;
    void session.api.steering.interrupt
      .mutate({ runId })
      .catch(() => undefined)
      .finally(() => interrupt.abort());
  };
  tell(say('Press Esc to interrupt, or Tab to unfold the logs.', '按 Esc 中断，按 Tab 展开日志。'));
  stdin.setRawMode(true).setEncoding('utf8').on('data', onKey);
  try {
    return await follow(
      { ...session, interrupted: AbortSignal.any([session.interrupted, interrupt.signal]) },
      runId,
      options,
    );
  } finally {
    stdin.setRawMode(false).off('data', onKey).pause();
  }
}

/**
 * A folder is named as the shell would name it, and the workflow needs it from the repository's
 * root.
 */
function fromRoot(folder: string, repo: string, root: string): string {
  const inside = isGitUrl(repo)
    ? path.normalize(folder)
    : path.relative(root, path.resolve(fs.realpathSync(repo), folder));
  if (inside.split(path.sep)[0] === '..' || path.isAbsolute(inside)) {
    throw new Refusal(say(`${folder} is not in the repository.`, `${folder} 不在仓库中。`));
  }
  return inside || '.';
}

/** Without a request, it holds a conversation: each line is a run that knows those before it. */
export function ask(
  startServer: StartServer,
  given: string | undefined,
  options: AskOptions,
): Promise<number> {
  if (given?.trim() === '') {
    throw new Refusal(
      say('Say what you want done, or what you want to know.', '请说明你想做什么或想了解什么。'),
    );
  }
  const { repo, agent, maxSubtasks, workflow } = options;
  if (!/^[1-9]\d*$/.test(maxSubtasks ?? '1')) {
    throw new Refusal(
      say('--max-subtasks takes a whole number, from 1.', '--max-subtasks 必须是不小于 1 的整数。'),
    );
  }
  return withSession(startServer, { purpose: 'run' }, async (session) => {
    const { api } = session;
    const { project, baseBranch } = await openProject(api, options);
    const folders = options.folder?.map((folder) => fromRoot(folder, repo, project.location));
    let follows: string | undefined;
    let status = EXIT.done;
    for await (const request of given ? [given] : typedRequests(session.interrupted)) {
      const { id } = await api.runs.ask.mutate({
        projectId: project.id,
        baseBranch,
        agent,
        request,
        workflow,
        follows,
        limits: { folders, max_subtasks: maxSubtasks },
      });
      follows = id;
      status = await followUntilEscape(session, id, options);
    }
    return status;
  });
}

export function fork(
  startServer: StartServer,
  runId: string,
  from: string,
  options: FollowOptions & { note?: string },
): Promise<number> {
  return withSession(startServer, { purpose: 'run' }, async (session) =>
    follow(
      session,
      (await session.api.pipelines.restart.mutate({ runId, from, note: options.note })).id,
      options,
    ),
  );
}
