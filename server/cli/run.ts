import fs from 'node:fs';
import path from 'node:path';
import type { Api } from '../system/api-client';
import { isWithin } from '../system/files';
import type { StartServer } from '../system/server-address';
import { issueAddressIn } from '../text/issue-address';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { asUploads, readGivenDocuments } from './documents';
import { readGivenFile } from './files';
import { type FollowOptions, follow } from './follow';
import { type ProjectOptions, openProject, projectOfIssue } from './project';
import { remoteProject } from './remote';
import { withSession } from './session';
import { tellNotices } from './terminal';

interface RunOptions extends FollowOptions, ProjectOptions {
  workflow: string;
  agent?: string;
  slots?: number;
  param: Record<string, string>;
  withoutChecks?: boolean;
  split?: boolean;
}

const WORKFLOW_FILE = /^(?:\.\/)?(?:\.harness\/)?tasks\/([^/]+)\.ya?ml$|^([^./]+)$/;

/** `NAME` and `tasks/NAME.yaml` are the project's workflow, unless there is such a file here. */
function workflowNamed(file: string): string | undefined {
  const [, inTasks, bare] = WORKFLOW_FILE.exec(file) ?? [];
  const name = inTasks ?? bare;
  const isThere = name && fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() === false;
  return isThere ? undefined : name;
}

async function readArguments(file: string, more: string[], { split }: RunOptions) {
  const uploads = async (files: string[]) => asUploads(await readGivenDocuments(files));
  if (issueAddressIn(file)) {
    const address = asUploads([{ name: 'issue', bytes: Buffer.from(file) }]);
    return { documents: [...address, ...(await uploads(more))] };
  }
  const workflow = workflowNamed(file);
  if (workflow) return { workflow, documents: await uploads(more), split };
  const bytes = await readGivenFile(file);
  const text = /\.ya?ml$/i.test(file) ? new TextDecoder().decode(bytes) : '';
  return /(?:^|[{,]\s*)["']?steps["']?\s*:/m.test(text)
    ? { workflowFile: { name: file, text }, documents: await uploads(more) }
    : { documents: await uploads([file, ...more]), split };
}

export async function run(
  startServer: StartServer,
  [file = '', ...more]: string[],
  options: RunOptions,
): Promise<number> {
  const { repo, workflow, agent, slots, param: params, withoutChecks } = options;
  const given = await readArguments(file, more, options);

  return withSession(startServer, { purpose: 'run' }, async (session) => {
    const { project, baseBranch } = session.remote
      ? { project: await remoteProject(session.api, repo), baseBranch: options.base }
      : ((await projectOfIssue(session.api, file, options)) ??
        (await openProject(session.api, options)));
    const { id, notices } = await session.api.runs.start.mutate({
      projectId: project.id,
      baseBranch,
      workflow,
      agent,
      slots,
      params,
      withoutChecks,
      ...given,
    });
    tellNotices(notices);
    return follow(session, id, options);
  });
}

/** In a project's folder, that project's: another's may have been paused on purpose. */
async function latestRun(api: Api): Promise<string | undefined> {
  const here = (await api.projects.list.query())
    .map(({ id, location, folder }) => ({ id, at: path.join(location, folder) }))
    .filter(({ at }) => isWithin(at, process.cwd()))
    .sort((a, b) => b.at.length - a.at.length)[0];
  return (await api.runs.list.query({ projectId: here?.id, limit: 1 }))[0]?.id;
}

export function resume(
  startServer: StartServer,
  given: string | undefined,
  options: FollowOptions & { base?: string },
): Promise<number> {
  return withSession(startServer, { purpose: 'run' }, async (session) => {
    const runId = given ?? (await latestRun(session.api));
    if (!runId) {
      throw new Refusal(
        say(
          'There is no run to resume. Start one with "harness run FILE".',
          '没有可继续的运行。请用“harness run FILE”开始。',
        ),
      );
    }
    if (options.base) {
      await session.api.repository.changeBase.mutate({ runId, baseBranch: options.base });
    }
    await session.api.runs.resume.mutate({ runId });
    return follow(session, runId, options);
  });
}
