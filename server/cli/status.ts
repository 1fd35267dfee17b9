import type { Api } from '../system/api-client';
import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { stepsLine } from './progress';
import { describeBlock, describeRequest } from './requests';
import { type Session, withSession } from './session';
import { oneLine, storyLine } from './story-lines';
import { STATES, holdAdvice, printSummary } from './summary';
import { EXIT, answer, tell, words } from './terminal';

const RUNS_LISTED = 20;

async function listRuns(api: Api, options: { json?: boolean }): Promise<void> {
  const [runs, projects] = await Promise.all([
    api.runs.list.query({ limit: RUNS_LISTED }),
    api.projects.list.query(),
  ]);
  const rows = runs.map(({ id, projectId, title, status, counts }) => {
    const stories = Object.values(counts).reduce((sum, count) => sum + count, 0);
    return {
      run: id,
      project: projects.find((project) => project.id === projectId)?.name,
      title,
      status,
      done: counts.done ?? 0,
      stories,
    };
  });
  const lines = rows.map(
    ({ run, project, title, status, done, stories }) =>
      `${run}  ${oneLine(`${project}: ${title}`)} ${words(STATES[status])}${stories > 0 ? ` (${done}/${stories})` : ''}`,
  );
  answer(
    options,
    { runs: rows },
    lines.join('\n') ||
      words(
        say(
          'There are no runs yet. Start one with "harness run FILE".',
          '还没有任何运行。请用“harness run FILE”开始。',
        ),
      ),
  );
}

async function showRun(
  session: Session,
  runId: string,
  options: { json?: boolean },
): Promise<void> {
  const run = await session.api.runs.summary.query({ runId });
  console.error([stepsLine(run), ...run.stories.map(storyLine)].join('\n'));
  for (const hold of run.holds) tell(holdAdvice(run, hold));
  for (const request of run.requests) console.error(await describeRequest(session, run, request));
  if (run.reason) console.error(await describeBlock(session, run));
  printSummary(run, options);
}

/** Starts no work. */
export function status(
  startServer: StartServer,
  runId: string | undefined,
  options: { json?: boolean },
): Promise<number> {
  return withSession(startServer, { purpose: 'record' }, async (session) => {
    await (runId === undefined ? listRuns(session.api, options) : showRun(session, runId, options));
    return EXIT.done;
  });
}
